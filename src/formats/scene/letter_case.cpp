#include "formats/scene/letter_case.hpp"

#include <algorithm>

#include <tessera/base/spelling.hpp>

namespace tessera::scene_format {

void respell_choices(Value& value, const Form& general) {
    const Form& form = form_for(value, general);
    switch (form.kind) {
        case Form::Kind::Choice: value.text = std::string(in_known_case(value.text, form.choices)); break;
        case Form::Kind::List:
        case Form::Kind::Map:
            for (Value& item : value.items) respell_choices(item, form.inner[0]);
            break;
        case Form::Kind::Either:
            for (const int alternative : {0, 1}) respell_choices(value, form.inner[alternative]);
            break;
        case Form::Kind::Table:
        case Form::Kind::Tagged:
            for (Value& item : value.items) {
                const auto key = std::ranges::find(form.keys, item.key, &KeyForm::name);
                if (key != form.keys.end()) respell_choices(item, key->form);
            }
            break;
        default: break;
    }
    const Value* tag = form.kind == Form::Kind::Tagged ? value.find(form.keys[0].name) : nullptr;
    if (tag == nullptr) return;
    const std::vector<std::string_view>& tags = form.keys[0].form.choices;
    const auto chosen = std::ranges::find(tags, tag->text);
    if (chosen != tags.end()) respell_choices(value, form.inner[chosen - tags.begin()]);
}

}  // namespace tessera::scene_format
