#include "formats/scene/form.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tessera/base/spelling.hpp>

#include "formats/scene/colors.hpp"

namespace tessera::scene_format {
namespace {

using Kind = Form::Kind;

/// The way from the top of the scene to a value, spelt as `--set` spells it.
struct Trail {
    const Trail* parent = nullptr;
    std::string_view key;
    std::optional<std::size_t> index;

    [[nodiscard]] std::string spelt() const {
        if (parent == nullptr) return "the scene";
        const std::string last = index ? std::to_string(*index) : std::string(key);
        return parent->parent == nullptr ? last : parent->spelt() + "." + last;
    }
};

std::string describe_range(const Form& form) {
    const bool capped = form.max < std::numeric_limits<int>::max();
    if (form.min == smallest) return capped ? fmt::format(" above 0, up to {}", form.max) : " above 0";
    if (form.min <= -std::numeric_limits<int>::max()) return capped ? fmt::format(" up to {}", form.max) : "";
    return capped ? fmt::format(" from {:g} to {:g}", form.min, form.max) : fmt::format(" from {:g} up", form.min);
}

bool has_type(const Value& value, const Form& form) {
    switch (form.kind) {
        case Kind::Flag: return value.kind == Value::Kind::Flag;
        case Kind::Integer:
        case Kind::Number: return value.is_number();
        case Kind::Text:
        case Kind::Choice: return value.kind == Value::Kind::Text;
        case Kind::Color: return value.kind == Value::Kind::Text || value.kind == Value::Kind::List;
        case Kind::List: return value.kind == Value::Kind::List;
        case Kind::Either: return has_type(value, form.inner[0]) || has_type(value, form.inner[1]);
        default: return value.kind == Value::Kind::Table;
    }
}

[[noreturn]] void refuse(const Value& value, const Form& form, const Trail& trail) {
    const bool lone_table =
        form.kind == Kind::List && form.inner[0].kind == Kind::Table && has_type(value, form.inner[0]);
    if (lone_table && trail.parent->parent == nullptr) {
        value.fail(
            fmt::format("a scene may have many of these: write [[{0}]] in a file, or {0}.0 in --set", trail.key));
    }
    constexpr std::size_t longest_quoted = 60;
    std::string given = to_toml(value);
    if (given.size() > longest_quoted && !value.items.empty()) {
        given = value.kind == Value::Kind::List ? fmt::format("a list of {}", value.items.size()) : "a table";
    }
    const bool quoted =
        value.kind == Value::Kind::Text && form.kind != Kind::Color &&
        (value.text == "true" || value.text == "false" || value.text.find_first_of("-0123456789[") == 0);
    value.fail(fmt::format("{} must be {}, not {}{}", trail.spelt(), describe(form), given,
                           quoted ? "; leave out the quotes" : ""));
}

void check_at(const Value& value, const Form& general, const Trail& trail);

void check_number(const Value& value, const Form& form, const Trail& trail) {
    const double x = value.number;
    if (!(std::abs(x) <= largest)) {
        value.fail(fmt::format("{} must be a finite number within ±{:.1e}, not {}", trail.spelt(), largest, x));
    }
    if (form.kind == Kind::Integer && x > form.max && form.integers.empty()) {
        value.fail(fmt::format("{} is {}, and the limit is {}", trail.spelt(), x, form.max));
    }
    const bool whole = form.kind != Kind::Integer || x == std::floor(x);
    const bool listed = form.integers.empty() || std::ranges::count(form.integers, x) != 0;
    if (x < form.min || x > form.max || !whole || !listed) refuse(value, form, trail);
}

std::size_t check_choice(const Value& value, const Form& form, const Trail& trail) {
    const auto found = std::ranges::find(form.choices, value.text);
    if (found != form.choices.end()) return found - form.choices.begin();
    value.fail(
        fmt::format("unknown {} {}{}{}", trail.key, to_toml(value), suggest(value.text, form.choices), form.remedy));
}

void check_list(const Value& value, const Form& form, const Trail& trail) {
    const auto length = static_cast<double>(value.items.size());
    if (length < form.min || length > form.max) refuse(value, form, trail);
    for (std::size_t i = 0; i < value.items.size(); ++i)
        check_at(value.items[i], form.inner[0], {&trail, trail.key, i});

    constexpr double shortest = 1e-18;  // Its square is still a float.
    const auto vanishes = [](const Value& component) { return std::abs(component.number) < shortest; };
    if (form.directed && std::all_of(value.items.begin(), value.items.begin() + 3, vanishes)) {
        value.fail(fmt::format("{} points nowhere: its x, y and z cannot all be 0", trail.spelt()));
    }
}

void check_table(const Value& value, const Form& form, const Trail& trail) {
    for (const Value& item : value.items) {
        const auto key = std::ranges::find(form.keys, item.key, &KeyForm::name);
        if (key == form.keys.end()) {
            if (form.open) continue;
            std::vector<std::string_view> names(form.keys.size());
            std::ranges::transform(form.keys, names.begin(), &KeyForm::name);
            item.key_place.fail(
                fmt::format("unknown key {:?} in {}{}", item.key, trail.spelt(), suggest(item.key, names)));
        }
        check_at(item, key->form, {&trail, item.key});
    }
    for (const KeyForm& key : form.keys) {
        if (key.required && value.find(key.name) == nullptr) {
            value.fail(fmt::format("{} needs \"{}\": {}", trail.spelt(), key.name, describe(key.form)));
        }
    }
}

void check_tagged(const Value& value, const Form& form, const Trail& trail) {
    const KeyForm& tag = form.keys[0];
    const Value* given = value.find(tag.name);
    if (given == nullptr) {
        std::vector<std::string_view> names = form.diverting;
        names.push_back(tag.name);
        for (const Value& item : value.items) {
            const std::string hint = suggest_if_close(item.key, names);
            if (!hint.empty())
                item.key_place.fail(fmt::format("unknown key {:?} in {}{}", item.key, trail.spelt(), hint));
        }
        value.fail(fmt::format("{} needs \"{}\": {}", trail.spelt(), tag.name, describe(tag.form)));
    }
    const Trail to_tag{&trail, tag.name};
    check_at(*given, tag.form, to_tag);
    const Form& chosen = form.inner[check_choice(*given, tag.form, to_tag)];
    for (const std::string_view name : form.diverting) {
        if (value.find(name) != nullptr && std::ranges::count(chosen.keys, name, &KeyForm::name) == 0)
            value.find(name)->key_place.fail(fmt::format(R"(give "{}" or "{}", not both)", tag.name, name));
    }
    check_table(value, chosen, trail);
}

void check_at(const Value& value, const Form& general, const Trail& trail) {
    const Form& form = form_for(value, general);
    if (!has_type(value, form)) refuse(value, form, trail);
    switch (form.kind) {
        case Kind::Flag:
        case Kind::Text: break;
        case Kind::Integer:
        case Kind::Number: check_number(value, form, trail); break;
        case Kind::Choice: check_choice(value, form, trail); break;
        case Kind::Color:
            if (!check_color(value, form.max)) refuse(value, form, trail);
            break;
        case Kind::List: check_list(value, form, trail); break;
        case Kind::Table: check_table(value, form, trail); break;
        case Kind::Map:
            for (const Value& item : value.items) check_at(item, form.inner[0], {&trail, item.key});
            break;
        case Kind::Tagged: check_tagged(value, form, trail); break;
        case Kind::Either: check_at(value, form.inner[has_type(value, form.inner[0]) ? 0 : 1], trail); break;
    }
}

}  // namespace

struct Forms::Shared {
    std::vector<std::optional<Form>> forms;
    std::function<Form(std::size_t)> make;
};

Forms::Forms(std::initializer_list<Form> forms) : shared_(std::make_shared<Shared>()) {
    shared_->forms.assign(forms.begin(), forms.end());
}

Forms::Forms(std::size_t count, std::function<Form(std::size_t)> make)
    : shared_(std::make_shared<Shared>(Shared{std::vector<std::optional<Form>>(count), std::move(make)})) {}

std::size_t Forms::size() const { return shared_ ? shared_->forms.size() : 0; }

const Form& Forms::operator[](std::size_t index) const {
    std::optional<Form>& form = shared_->forms[index];
    if (!form) form = shared_->make(index);
    return *form;
}

Form flag() { return {Kind::Flag}; }
Form integer(double min, double max) { return {Kind::Integer, min, max}; }
Form integer_from(std::vector<int> values) { return {.kind = Kind::Integer, .integers = std::move(values)}; }
Form number(double min, double max) { return {Kind::Number, min, max}; }
Form positive() { return number(smallest); }
Form text() { return {Kind::Text}; }
Form choice(std::vector<std::string_view> names) { return {.kind = Kind::Choice, .choices = std::move(names)}; }
Form color(double brightest) { return {Kind::Color, 0, brightest}; }
Form list_of(Form item) { return {.kind = Kind::List, .min = 0, .inner = {std::move(item)}}; }
Form point() { return list_of(3, number()); }
Form map_of(Form item) { return {.kind = Kind::Map, .inner = {std::move(item)}}; }
Form either(Form first, Form second) { return {.kind = Kind::Either, .inner = {std::move(first), std::move(second)}}; }

Form list_of(int count, Form item) {
    Form form = list_of(std::move(item));
    form.min = form.max = count;
    return form;
}

Form direction(int components) {
    Form form = list_of(components, number());
    form.directed = true;
    return form;
}

Form joined(Form first, Form second) {
    first.keys.reserve(first.keys.size() + second.keys.size());
    for (KeyForm& key : second.keys) {
        if (std::ranges::count(first.keys, key.name, &KeyForm::name) == 0) first.keys.push_back(std::move(key));
    }
    return first;
}

std::string describe(const Form& form) {
    switch (form.kind) {
        case Kind::Flag: return "true or false";
        case Kind::Integer:
            if (!form.integers.empty()) return fmt::format("one of {}", fmt::join(form.integers, ", "));
            return "a whole number" + describe_range(form);
        case Kind::Number: return "a number" + describe_range(form);
        case Kind::Text: return "text in quotes";
        case Kind::Choice: return fmt::format("one of \"{}\"", fmt::join(form.choices, "\", \""));
        case Kind::Color:
            return fmt::format("a colour (\"#rrggbb\", \"#rrggbbaa\", or linear [r, g, b] or [r, g, b, a]{})",
                               describe_range(form));
        case Kind::List:
            return fmt::format("a list{}, each {}", form.min == form.max ? fmt::format(" of {}", form.min) : "",
                               describe(form.inner[0]));
        case Kind::Either: return fmt::format("{} or {}", describe(form.inner[0]), describe(form.inner[1]));
        default: return "a table";
    }
}

void check(const Value& value, const Form& form) { check_at(value, form, {}); }

void check(const Value& value, const Form& form, std::string_view name) {
    const Trail scene;
    check_at(value, form, {&scene, name});
}

const Form& form_for(const Value& value, const Form& form) {
    const auto has = [&](std::string_view key) { return value.find(key) != nullptr; };
    const bool tagged = form.kind == Kind::Tagged && has(form.keys[0].name);
    return !tagged && std::ranges::any_of(form.diverting, has) ? form.diverted[0] : form;
}

}  // namespace tessera::scene_format
