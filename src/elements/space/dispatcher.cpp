#include "elements/space/dispatcher.h"

#include <fmt/core.h>

#include "elements/space/mover.h"
#include "elements/space/space_editors.h"

namespace sluice {

ElementType Dispatcher::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Element::declare();
    Crew::declare(type);
    type.name = "dispatcher";
    type.help = "Shares out work among movers: the highest priority first, then in order of asking.";
    type.traits.dispatches = true;
    type.editor = &dispatcher_editor();
    type.add_properties({
        {.name = "movers", .kind = any, .help = "A mover, an array of movers, or a list of these.", .required = true},
        {"rule", choice, "Which of the free movers gets the work.", "nearest", {"nearest", "first_free"}},
        {"cost", expression,
         "In place of a rule: the free mover with the lowest cost gets the work, and inf rules one out. It reads "
         "`mover`, `distance`, `priority` and the item."},
    });
    return type;
}

void Dispatcher::configure(const Setup& setup) {
    Element::configure(setup);
    fleet().read_rule(setup, *this);
    for (Element* element : setup["movers"].elements()) {
        if (auto* mover = dynamic_cast<Mover*>(element)) {
            fleet().add(*mover);
        } else {
            setup["movers"].error(fmt::format("'{}' is a {}, not a mover", element->name(), element->type().name));
        }
    }
}

void Dispatcher::on_resume() {
    Element::on_resume();
    fleet().hand_out();
}

void Dispatcher::figures(Figures& figures) {
    Element::figures(figures);
    fleet().figures(figures);
}

void Dispatcher::save(Archive& archive) {
    Element::save(archive);
    save_crew(archive);
}

}  // namespace sluice
