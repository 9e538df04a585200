// The JSON Schema of a model file, from the declarations. It covers names and shapes; `sluice check` covers the rest.

#include <sluice/holder.h>
#include <sluice/model.h>
#include <sluice/report.h>
#include <sluice/signals.h>
#include <sluice/stepped.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace sluice {
namespace {

using Json = nlohmann::ordered_json;

Json schema_of(const PropertySpec& property);

Json reference_to(std::string_view definition) { return {{"$ref", "#/definitions/" + std::string(definition)}}; }

/// The keys that a map may have. It says nothing of values that are not maps.
Json keys_of(const std::vector<PropertySpec>& fields) {
    Json schema = {{"properties", Json::object()}, {"additionalProperties", false}};
    for (const PropertySpec& field : fields) {
        schema["properties"][std::string(field.name)] = schema_of(field);
        if (field.required) schema["required"].push_back(field.name);
    }
    return schema;
}

Json shape_of(const PropertySpec& property) {
    using enum PropertySpec::Kind;
    Json schema = property.fields.empty() ? Json::object() : keys_of(property.fields);
    switch (property.kind) {
        case number:
        case duration: return {{"type", {"number", "string"}}};
        case expression:
        case condition:
        case hook: return {{"type", {"string", "number", "boolean", "array"}}};
        case choice: return {{"enum", property.choices}};
        case flag: return {{"type", "boolean"}};
        case text: return {{"type", {"string", "number"}}};
        case file:
        case element: return {{"type", "string"}};
        case list:
            if (!property.fields.empty()) schema["type"] = "object";
            return {{"type", {"array", "null"}}, {"items", schema}};
        case map: schema["type"] = {"object", "null"}; return schema;
        default: return schema;
    }
}

Json schema_of(const PropertySpec& property) {
    Json schema = {{"description", property.help}};
    schema.update(shape_of(property));
    if (std::isfinite(property.min)) schema["minimum"] = property.min;
    if (std::isfinite(property.max)) schema["maximum"] = property.max;
    if (!property.fallback.empty()) {
        const Json literal = Json::parse(property.fallback, nullptr, false);
        schema["default"] = literal.is_discarded() ? Json(property.fallback) : literal;
    }
    return schema;
}

Json type_schema(const ElementType& type) {
    std::vector<PropertySpec> fields = type.properties;
    for (const PropertySpec& common : Model::element_properties()) {
        if (type.property(common.name) == nullptr) fields.push_back(common);
    }
    Json schema = {{"description", type.help}};
    schema.update(keys_of(fields));
    return schema;
}

Json connection_schema() {
    Json schema = keys_of(Model::connection_properties());
    schema["properties"].update(keys_of(SignalOutlet::connection_properties())["properties"]);
    schema["properties"].update(keys_of(Holder::connection_properties())["properties"]);
    schema["properties"].update(keys_of(Stepped::connection_properties())["properties"]);
    schema["type"] = {"string", "object"};
    schema["pattern"] = "->";
    return schema;
}

Json definitions(const std::vector<ElementType>& types) {
    Json all = {{"connection", connection_schema()}};
    Json cases = Json::array();
    Json names = Json::array();
    for (const ElementType& type : types) {
        const std::string definition = "type." + std::string(type.name);
        all[definition] = type_schema(type);
        names.push_back({{"const", type.name}, {"description", type.help}});
        const Json is_this = {{"properties", {{"type", {{"const", type.name}}}}}, {"required", {"type"}}};
        cases.push_back({{"if", is_this}, {"then", reference_to(definition)}});
    }
    all["builtin"] = {{"anyOf", names}};
    const Json any_name = {{"anyOf", Json::array({reference_to("builtin"), Json{{"type", "string"}}})}};
    all["element"] = {
        {"type", "object"}, {"required", {"type"}}, {"properties", {{"type", any_name}}}, {"allOf", cases}};
    return all;
}

/// The model itself, or a component.
Json body_schema(const std::vector<PropertySpec>& fields) {
    Json schema = {{"type", "object"}};
    schema.update(keys_of(fields));
    Json& keys = schema["properties"];
    keys["elements"]["additionalProperties"] = reference_to("element");
    keys["connect"]["items"] = reference_to("connection");
    keys["profiles"]["additionalProperties"] = keys_of(Model::profile_properties());
    return schema;
}

}  // namespace

std::string model_schema(const std::vector<ElementType>& types) {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Sluice model"}};
    schema.update(body_schema(Model::file_properties()));
    schema["properties"]["components"]["additionalProperties"] = body_schema(Model::component_properties());
    schema["properties"]["experiments"]["additionalProperties"] = keys_of(Model::experiment_properties());
    // Only a component or a plug-in can make a type of another name right.
    schema["if"]["properties"] = {{"components", {{"maxProperties", 0}}}, {"plugins", {{"maxItems", 0}}}};
    schema["then"]["properties"]["elements"]["additionalProperties"]["properties"]["type"] = reference_to("builtin");
    schema["definitions"] = definitions(types);
    return schema.dump(2) + "\n";
}

}  // namespace sluice
