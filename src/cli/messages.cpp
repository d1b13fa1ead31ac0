#include "cli/messages.hpp"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <new>

#include <fmt/core.h>

#include "base/os/this_process.hpp"

namespace tessera::cli {
namespace {

std::mutex terminal;
std::string shown_bar;

void show_bar(std::string bar) {
    if (bar != shown_bar) std::fputs(("\r\033[K" + bar).c_str(), stderr);
    shown_bar = std::move(bar);
}

void print_line(std::FILE* stream, std::string_view prefix, std::string_view line) {
    const std::scoped_lock lock(terminal);
    std::string bar = shown_bar;
    show_bar("");
    std::fputs(fmt::format("{}{}\n", prefix, printable_message(line)).c_str(), stream);
    std::fflush(stream);
    show_bar(std::move(bar));
}

}  // namespace

void print_result(std::string_view line) { print_line(stdout, "", line); }
void print_labelled(std::string_view label, std::string_view line) { print_line(stdout, label, line); }
void print_error(std::string_view line) { print_line(stderr, "", line); }
void print_warning(std::string_view line) { print_line(stderr, "warning: ", line); }

bool attempt(const std::function<void()>& action, std::string_view subject) {
    std::string message;
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        message = "out of memory; try a smaller --size, fewer --samples or a --region";
    } catch (const std::exception& error) {
        message = error.what();
    }
    print_error(message.starts_with(subject) ? message : fmt::format("{}: {}", subject, message));
    return false;
}

Progress::Progress(std::size_t steps) : steps_(steps > 1 && os::is_terminal(stderr) ? steps : 0) { advance(0); }

Progress::~Progress() {
    const std::scoped_lock lock(terminal);
    show_bar("");
}

void Progress::advance(std::size_t steps) {
    if (steps_ == 0) return;
    const std::scoped_lock lock(terminal);
    done_ = std::min(done_ + steps, steps_);
    constexpr std::size_t width = 30;
    std::string bar = fmt::format("[{:<{}}] {}/{}", std::string(width * done_ / steps_, '='), width, done_, steps_);
    if (done_ > 0) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
        bar += fmt::format(", {:.0f} s left",
                           spent.count() / static_cast<double>(done_) * static_cast<double>(steps_ - done_));
    }
    show_bar(std::move(bar));
}

}  // namespace tessera::cli
