#pragma once

#include <string>
#include <string_view>

namespace tessera::lab {

class Library;
struct Settings;

struct Answer {
    int status = 200;
    std::string body;  ///< One line of JSON, and then the RGBA bytes of each picture that it lists.
};

/// Answers one of the page's questions, which is JSON. For a bad one, the answer has an `error`.
[[nodiscard]] Answer answer(Library& library, const Settings& settings, std::string_view topic,
                            std::string_view question);

}  // namespace tessera::lab
