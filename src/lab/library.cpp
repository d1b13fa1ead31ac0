#include "lab/library.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace tessera::lab {

Library::Library(const Settings& settings) : settings_(settings) {
    if (list().front().second.file != settings.input) return;
    const Reading reading = open(0)->refresh();
    if (!reading.stage) throw Error(reading.error);
}

std::vector<std::pair<std::size_t, Entry>> Library::list() {
    std::vector<Entry> found = find_entries(settings_.input);
    const std::scoped_lock lock(mutex_);
    std::vector<std::pair<std::size_t, Entry>> listed;
    for (Entry& entry : found) {
        const auto [place, is_new] =
            numbers_.try_emplace(entry.shader.empty() ? entry.file : entry.shader, entries_.size());
        if (is_new) entries_.push_back(entry);
        listed.emplace_back(place->second, std::move(entry));
    }
    return listed;
}

std::shared_ptr<LiveScene> Library::open(std::size_t number) {
    constexpr std::size_t kept = 6;
    const std::scoped_lock lock(mutex_);
    if (number >= entries_.size()) throw Error(fmt::format("there is no scene {}", number));
    const auto known = std::ranges::find_if(recent_, [&](const auto& one) { return one.first == number; });
    if (known != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, known);
    } else {
        recent_.emplace_front(number, std::make_shared<LiveScene>(entries_[number], settings_));
        if (recent_.size() > kept) recent_.pop_back();
    }
    return recent_.front().second;
}

}  // namespace tessera::lab
