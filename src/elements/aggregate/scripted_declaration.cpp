// The keys of an aggregate in a model file.
#include "elements/aggregate/scripted_aggregate.h"

namespace sluice {

ElementType ScriptedAggregate::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Aggregate::declare();
    type.name = "aggregate";
    type.help = "State that moves by a law, jumps on signals, and acts when a rule's condition holds.";
    type.add_properties({
        {"state", map, "Each state variable's name and initial value, which may draw."},
        {"rates", map, "How fast each changes, per time unit. State with no law is constant between jumps."},
        {"closed_form", map,
         "In place of a rate: the value as a formula of the state at the last jump and of elapsed, the time since."},
        {.name = "rules",
         .kind = list,
         .help =
             "Each fires at the first instant its condition holds. After any jump they are checked again, in order.",
         .fields = {{.name = "when", .kind = condition, .help = "The condition.", .required = true},
                    {"emit", expression, "A value to send, worked out before do runs."},
                    {"port", text, "The output that emit sends from.", "output"},
                    {"do", hook, "The jump."},
                    {"edge", flag, "Fire only as the condition turns true, not again while it holds.", "false"}}},
        {"on_input", hook, "Runs for each signal at port input. It reads value."},
        {"on_control", hook, "Runs for each signal at port control. It reads value."},
        {"inputs", map, "Further input ports: each name has a script, or {do, fields, control}."},
        {"outputs", list, "The names of further output ports."},
    });
    return type;
}

}  // namespace sluice
