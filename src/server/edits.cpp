#include "server/edits.h"

#include <fmt/core.h>
#include <sluice/editor.h>

namespace sluice::server {
namespace {

const ElementType& type_named(std::string_view name, const Model* model) {
    for (const ElementType& type : builtin_types()) {
        if (type.name == name) return type;
    }
    if (model != nullptr) {
        for (const ElementType* type : model->types()) {
            if (type->name == name) return *type;
        }
    }
    throw ModelError(fmt::format("'{}' is not an element type", name));
}

/// `path` is the keys that lead to it.
Subject subject_at(const Json& path, const Document& document, const Model* model) {
    const Node* node = &document.root();
    for (const Json& key : path) {
        node = node != nullptr ? node->find(key.get<std::string>()) : nullptr;
    }
    const Node* type = node != nullptr ? node->find("type") : nullptr;
    if (type == nullptr) throw ModelError("the element has no type");
    return {path.back().get_ref<const std::string&>(), &type_named(type->text(), model), node};
}

Json describe_edits(const std::vector<Edit>& edits) {
    Json list = Json::array();
    for (const Edit& edit : edits) list.push_back({{"key", edit.key}, {"yaml", edit.yaml}});
    return list;
}

Json describe_joining(const Joining& joining) {
    const std::array<const char*, 4> kinds{"refused", "connection", "carrier", "settings"};
    return {{"kind", kinds.at(static_cast<size_t>(joining.kind))},
            {"fromPort", joining.from_port},
            {"toPort", joining.to_port},
            {"fromEdits", describe_edits(joining.from_edits)},
            {"toEdits", describe_edits(joining.to_edits)},
            {"reason", joining.reason}};
}

}  // namespace

Json plan_edit(const Json& request, const Model* model) {
    const auto document = Document::parse(request.at("text").get<std::string>());
    const auto subject = [&](const Json& path) { return subject_at(path, *document, model); };
    const Json& command = request.at("command");
    if (command == "join") return describe_joining(join(subject(request.at("from")), subject(request.at("to"))));
    Json edits = Json::array();
    for (const Json& path : request.at("targets")) {
        const Subject target = subject(path);
        const Editor& editor = editor_of(*target.type);
        edits.push_back(describe_edits(command == "mirror"
                                           ? editor.mirror(target, request.at("axis") == "x" ? Axis::x : Axis::y,
                                                           request.at("about").get<double>())
                                           : editor.copy_settings(subject(request.at("from")), target)));
    }
    return {{"edits", std::move(edits)}};
}

}  // namespace sluice::server
