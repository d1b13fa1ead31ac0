#pragma once

#include <deque>
#include <memory>

#include <tessera/base/buffer.hpp>
#include <tessera/raster/pass.hpp>

namespace tessera {

/// Memory for the pictures within a frame, handed out as from a stack and used again by later frames.
class Scratch {
public:
    template <class Value>
    [[nodiscard]] Value* take(std::size_t count) {
        if (in_use_ == buffers_.size()) buffers_.emplace_back();
        buffers_[in_use_].make_room(count * sizeof(Value));
        return reinterpret_cast<Value*>(buffers_[in_use_++].data());
    }

    /// Gives back all that was taken during its life.
    class Scope {
    public:
        explicit Scope(Scratch& scratch) : scratch_(scratch), in_use_(scratch.in_use_) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { scratch_.in_use_ = in_use_; }

    private:
        Scratch& scratch_;
        std::size_t in_use_;
    };

private:
    std::deque<Buffer<std::byte>> buffers_;
    std::size_t in_use_ = 0;
};

/// What draws the passes of a renderer's frames.
struct Workshop {
    std::unique_ptr<Pipeline> pipeline;
    Scratch scratch;
    Statistics statistics;

    void draw(const Pass& pass) { pipeline->draw(pass, statistics); }
};

}  // namespace tessera
