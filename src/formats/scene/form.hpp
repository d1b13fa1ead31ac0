#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scene/value.hpp"

namespace tessera::scene_format {

inline constexpr double largest = std::numeric_limits<float>::max();
inline constexpr double smallest = std::numeric_limits<float>::min();

struct Form;
struct KeyForm;

/// The forms within a form. Copies share them, so they are for one thread.
class Forms {
public:
    Forms() = default;
    Forms(std::initializer_list<Form> forms);

    /// Each is made when it is first asked for: a scene uses few of all the effects.
    Forms(std::size_t count, std::function<Form(std::size_t)> make);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] const Form& operator[](std::size_t index) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

/// What a value may look like. Scenes are checked against forms, and the JSON Schema is printed from them.
struct Form {
    enum class Kind : std::uint8_t {
        Flag,
        Integer,
        Number,
        Text,
        Choice,  ///< One of `choices`.
        Color,
        List,    ///< Of `inner[0]`, from `min` to `max` long.
        Table,   ///< With `keys`.
        Map,     ///< A table of `inner[0]` under any names.
        Tagged,  ///< The table of `inner` that the choice of `keys[0]` picks.
        Either,  ///< The one of `inner` that has the value's type.
    };

    Kind kind = Kind::Flag;
    double min = -largest;
    double max = largest;
    bool directed = false;      ///< A list whose first three numbers are not all zero.
    std::vector<int> integers;  ///< If not empty, the only values of an `Integer`.
    std::vector<std::string_view> choices;
    Forms inner;
    std::vector<KeyForm> keys;
    std::string_view remedy;  ///< Ends the message about an unknown choice.

    bool open = false;  ///< A table that may have other keys too, which its reader checks.

    /// A table that has one of these keys, and no tag, has the form `diverted[0]` instead.
    std::vector<std::string_view> diverting;
    Forms diverted;
};

struct KeyForm {
    std::string_view name;
    Form form;
    std::string_view help;
    std::optional<Value> default_value;
    bool required = false;
};

[[nodiscard]] Form flag();
[[nodiscard]] Form integer(double min, double max = std::numeric_limits<int>::max());
[[nodiscard]] Form integer_from(std::vector<int> values);
[[nodiscard]] Form number(double min = -largest, double max = largest);
[[nodiscard]] Form positive();
[[nodiscard]] Form text();

/// For an enum, name its values in order.
[[nodiscard]] Form choice(std::vector<std::string_view> names);

[[nodiscard]] Form color(double brightest = largest);
[[nodiscard]] Form list_of(Form item);
[[nodiscard]] Form list_of(int count, Form item);
[[nodiscard]] Form point();
[[nodiscard]] Form direction(int components = 3);
[[nodiscard]] Form map_of(Form item);
[[nodiscard]] Form either(Form first, Form second);

/// A table with the keys of both. Where both have a name, the first's form holds.
[[nodiscard]] Form joined(Form first, Form second);

/// In words, such as "a number from 0 to 1".
[[nodiscard]] std::string describe(const Form& form);

/// Throws `Error` at the first part of `value` that does not have its form.
void check(const Value& value, const Form& form);

/// The same for a part of a scene, whose `name` is spelt as `--set` spells it.
void check(const Value& value, const Form& form, std::string_view name);

/// The form that holds for this value: `form` itself, unless it diverts.
[[nodiscard]] const Form& form_for(const Value& value, const Form& form);

}  // namespace tessera::scene_format
