#include "server/describe.h"

#include <sluice/holder.h>
#include <sluice/signals.h>
#include <sluice/spatial.h>
#include <sluice/stepped.h>

#include "script/functions.h"

namespace sluice::server {
namespace {

template <class Range, class Describe>
Json list_of(const Range& range, Describe describe) {
    Json list = Json::array();
    for (const auto& entry : range) list.push_back(describe(entry));
    return list;
}

template <class Enum>
const char* word_for(Enum value, std::initializer_list<const char*> words) {
    return static_cast<size_t>(value) < words.size() ? words.begin()[static_cast<size_t>(value)] : "any";
}

const char* cargo_word(Carries carries) { return word_for(carries, {"items", "signals", "records"}); }

Json describe_properties(const std::vector<PropertySpec>& properties) {
    return list_of(properties, [](const PropertySpec& spec) -> Json {
        return {{"name", spec.name},
                {"kind", word_for(spec.kind, {"number", "expression", "duration", "condition", "hook", "choice", "flag",
                                              "text", "file", "element", "list", "map"})},
                {"help", spec.help},
                {"fallback", spec.fallback},
                {"choices", spec.choices},
                {"fields", describe_properties(spec.fields)},
                {"required", spec.required},
                {"unit", spec.unit}};
    });
}

Json describe_ports(std::span<const PortSpec> ports) {
    return list_of(ports, [](const PortSpec& port) -> Json {
        return {{"name", port.name},
                {"output", port.direction == Direction::output},
                {"carries", cargo_word(port.carries)}};
    });
}

Json describe_type(const ElementType& type) {
    const Traits& traits = type.traits;
    return {{"name", type.name},
            {"family", type.family},
            {"help", type.help},
            {"traits",
             {{"holds", traits.holds_items},
              {"creates", traits.creates_items},
              {"ends", traits.ends_items},
              {"buffers", traits.buffers},
              {"works", traits.works},
              {"carries", traits.carries},
              {"signals", traits.takes_signals},
              {"steps", traits.steps}}},
            {"properties", describe_properties(type.properties)},
            {"ports", describe_ports(type.ports)},
            {"results", list_of(type.results, [](const ResultSpec& result) { return result.name; })}};
}

Json describe_track(const Pathway& track) {
    return {{"kind", word_for(track.kind, {"belt", "one_way", "two_way"})},
            {"points", list_of(track.points, describe_point)},
            {"width", track.width}};
}

Json describe_element(const Run::Identity& identity) {
    Element& element = *identity.element;
    const Look look = look_of(element);
    const auto* holder = dynamic_cast<Holder*>(&element);
    const Pose pose = pose_of(element);
    return {
        {"name", identity.name},
        {"type", identity.type->name},
        {"placed", look.placed},
        {"moves", look.moves},
        {"plain", dynamic_cast<Spatial*>(&element) == nullptr},
        {"places", holder != nullptr ? Json(holder->places()) : Json()},
        {"position", describe_point(pose.position)},
        {"rotation", describe_point(pose.rotation.degrees())},
        {"size", describe_point(look.size)},
        {"shape", look.shape},
        {"color", look.color},
        {"nested", look.parent != nullptr},
        {"tracks", list_of(look.tracks, describe_track)},
        {"bays", look.bays},
        {"levels", look.levels},
        {"ports", element.ports().data() == identity.type->ports.data() ? Json() : describe_ports(element.ports())}};
}

Json describe_connection(const Loaded::Connection& link) {
    return {{"from", link.from},
            {"to", link.to},
            {"fromPort", link.from_port},
            {"toPort", link.to_port},
            {"carries", cargo_word(link.carries)}};
}

Json describe_plugin_types(const Model& model) {
    return list_of(model.types(), [](const ElementType* type) { return describe_type(*type); });
}

}  // namespace

Json describe_language() {
    return {{"types", list_of(builtin_types(), describe_type)},
            {"file", describe_properties(Model::file_properties())},
            {"element", describe_properties(Model::element_properties())},
            {"common", describe_properties(Element::declare().properties)},
            {"connection",
             {{"items", describe_properties(Holder::connection_properties())},
              {"signals", describe_properties(SignalOutlet::connection_properties())},
              {"records", describe_properties(Stepped::connection_properties())}}},
            {"functions", list_of(script_functions(), [](const Function& function) -> Json {
                 return {{"name", function.name}, {"signature", function.signature()}, {"help", function.help}};
             })}};
}

Json describe_model(const Loaded& loaded, Run& run) {
    const Model& model = *loaded.model;
    const RunSettings& settings = model.settings();
    return {{"name", model.name()},
            {"unit", model.time_unit()},
            {"secondsPerUnit", settings.seconds_per_unit},
            {"start", settings.start ? Json(*settings.start) : Json()},
            {"until", settings.until == never ? Json() : Json(to_units(settings.until))},
            {"warmup", to_units(settings.warmup)},
            {"replications", model.replications()},
            {"seed", std::to_string(model.seed())},
            {"types", describe_plugin_types(model)},
            {"elements", list_of(run.elements(), describe_element)},
            {"connections", list_of(*loaded.connections, describe_connection)}};
}

Json describe_problems(const std::vector<Diagnostic>& diagnostics) {
    return list_of(diagnostics, [](const Diagnostic& problem) -> Json {
        return {{"file", problem.file},      {"line", problem.place.line}, {"column", problem.place.column},
                {"length", problem.length},  {"message", problem.message}, {"hint", problem.hint},
                {"warning", problem.warning}};
    });
}

Json describe_failure(const RunError& error) {
    return {{"cause", error.cause}, {"hint", error.hint}, {"elements", error.elements}};
}

Json describe_point(Vec point) { return {point.x, point.y, point.z}; }

double heading_of(const Pose& pose) { return std::atan2(pose.rotation.x.y, pose.rotation.x.x); }

}  // namespace sluice::server
