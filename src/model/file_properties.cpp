// The keys of a model file, apart from those that element types declare.
#include <sluice/element_type.h>
#include <sluice/model.h>

namespace sluice {
namespace {

using Kind = PropertySpec::Kind;

std::vector<PropertySpec> run_keys() {
    return {
        {"until", Kind::duration, "When the run ends, inclusive. Without it, when nothing is left to happen."},
        {"warmup", Kind::duration, "When statistics are cleared, but not state; `auto` finds it in pilot runs.", "0"},
        {"stop_when", Kind::condition, "Ends the run as soon as it is true."},
        {.name = "replications",
         .kind = Kind::number,
         .help = "By default 10, or 1 if nothing in the model is random.",
         .min = 1,
         .max = 1e9},
        {.name = "seed", .kind = Kind::number, .help = "Picks the random numbers.", .fallback = "1", .min = 0},
        {"start", Kind::text, "The date, or date and time, of time 0. Times may then be written as dates."},
        {"dt", Kind::duration, "Runs on a fixed clock with this step; `auto` for the smallest step in the model."},
        {.name = "tolerance",
         .kind = Kind::number,
         .help = "The relative error allowed in integration.",
         .fallback = "1e-8",
         .min = 1e-15,
         .max = 0.1},
        {"control",
         Kind::choice,
         "How stepped elements advance. The results are the same.",
         "async",
         {"async", "sync"}},
        {.name = "max_items",
         .kind = Kind::number,
         .help = "The most items alive at once. Past it the run fails, before memory runs out.",
         .min = 1,
         .max = 2e9},
    };
}

/// What the top of a file and a component have in common.
std::vector<PropertySpec> body_keys() {
    const std::vector<PropertySpec> action{
        {"at", Kind::any, "A time, or a list of times. With `every`, the first time."},
        {"every", Kind::duration, "Repeats at this interval."},
        {"until", Kind::duration, "The last time at which it may repeat."},
        {.name = "do", .kind = Kind::hook, .help = "The script.", .required = true},
    };
    return {
        {"parameters", Kind::map, "Constants: numbers, durations, text or lists."},
        {"variables", Kind::map, "Values that scripts change. Each replication starts from those given here."},
        {"profiles", Kind::map, "Step functions of time, usable in any expression."},
        {.name = "elements", .kind = Kind::map, .help = "The parts of the model, by name.", .required = true},
        {"connect", Kind::list, "Connections: `a -> b -> c`, `a.port -> b.port`, or a map with `from` and `to`."},
        {.name = "actions", .kind = Kind::list, .help = "Scripts that run at set times.", .fields = action},
        {"outputs", Kind::map, "Expressions that are evaluated at the end of each replication, and reported."},
        {"watch", Kind::list,
         "Values that go to --records whenever they change. {value, every} also samples one at an interval."},
    };
}

std::vector<PropertySpec> joined(std::vector<PropertySpec> first, const std::vector<PropertySpec>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

const std::vector<PropertySpec>& Model::file_properties() {
    static const std::vector<PropertySpec> properties = joined(
        {
            {.name = "sluice", .kind = Kind::number, .help = "The version of the format: 1.", .required = true},
            {"name", Kind::text, "The model's title. By default, the name of its file."},
            {"time_unit",
             Kind::choice,
             "The unit of bare numbers, of `now` and of results.",
             "s",
             {"s", "min", "h", "d"}},
            {.name = "run", .kind = Kind::map, .help = "How long and how often the model runs.", .fields = run_keys()},
            {"on_reset", Kind::hook, "Runs at the start of each replication, before the elements' own on_reset."},
            {"components", Kind::map, "Groups of elements that can be used as types."},
            {"experiments", Kind::map, "Sweeps and searches, by name."},
            {"plugins", Kind::list, "C++ libraries of element types, by name. Their types are written LIBRARY.TYPE."},
        },
        body_keys());
    return properties;
}

const std::vector<PropertySpec>& Model::component_properties() {
    static const std::vector<PropertySpec> properties =
        joined({{"ports", Kind::map,
                 "Its ports, each with the elements inside that it leads to. `in` and `out` are defaults."}},
               body_keys());
    return properties;
}

const std::vector<PropertySpec>& Model::profile_properties() {
    static const std::vector<PropertySpec> properties{
        {"steps", Kind::any, "A list of [time, value]. Each value holds from its time on."},
        {"repeat", Kind::duration, "The period after which the steps start again. Without it the last value holds."},
        {"weekly", Kind::map, "Values by weekday and clock time, as in `mon-fri 08:00-17:00: 3`. Later entries win."},
        {"otherwise", Kind::number, "The value when no entry of `weekly` applies.", "0"},
        {"yearly", Kind::map, "Values from a day of each year on, as in `apr 15: 8`. It needs run.start."},
    };
    return properties;
}

const std::vector<PropertySpec>& Model::experiment_properties() {
    static const std::vector<PropertySpec> properties{
        {"type", Kind::choice, "The command that runs it.", "sweep", {"sweep", "optimize"}},
        {"vary", Kind::map, "For each parameter a list of values, `LOW..HIGH:STEP` or `LOW..HIGH`."},
        {"maximize", Kind::text, "The result or parameter that should be high."},
        {"minimize", Kind::text, "The result or parameter that should be low."},
        {"subject_to", Kind::any, "A limit such as `line.stay.mean <= 2`, or a list of them."},
        {"scenarios", Kind::file, "For a sweep: a table with a column for each parameter and a row for each scenario."},
        {"samples", Kind::number, "For a sweep: this many points of a Latin hypercube, in place of the grid."},
        {"baseline", Kind::text, "For a sweep: the scenario that the others are compared with."},
        {"compare", Kind::any, "For a sweep: the result to tabulate, or a list of them."},
        {"budget", Kind::number, "For a search: the most trials."},
    };
    return properties;
}

const std::vector<PropertySpec>& Model::element_properties() {
    static const std::vector<PropertySpec> properties{
        {.name = "type", .kind = Kind::text, .help = "An element type or a component.", .required = true},
        {.name = "count",
         .kind = Kind::number,
         .help = "Makes an array of this many, NAME[0], NAME[1], ..., whose properties may read their index `i`.",
         .min = 0},
    };
    return properties;
}

const std::vector<PropertySpec>& Model::connection_properties() {
    static const std::vector<PropertySpec> properties{
        {.name = "from", .kind = Kind::any, .help = "The sender, its port, or a list of them.", .required = true},
        {.name = "to", .kind = Kind::any, .help = "The receiver, its port, or a list of them.", .required = true},
    };
    return properties;
}

}  // namespace sluice
