// Finding and loading plug-ins.
#include <dlfcn.h>
#include <fmt/format.h>
#include <sluice/plugin.h>
#include <sluice/version.h>
#include <unistd.h>

#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>

#include "base/text.h"

namespace sluice {
namespace {

struct Plugin {
    std::vector<ElementType> types;
    std::deque<std::string> names;
};

std::vector<std::string> plugin_folders(std::vector<std::string> folders) {
    const char* const listed = std::getenv("SLUICE_PLUGIN_PATH");
    for (std::string_view rest = listed != nullptr ? listed : ""; !rest.empty();) {
        const size_t length = std::min(rest.find(':'), rest.size());
        folders.emplace_back(rest.substr(0, length));
        rest.remove_prefix(std::min(length + 1, rest.size()));
    }
    // Elsewhere an empty entry means the current folder, which nobody has chosen to trust.
    std::erase(folders, "");
    return folders;
}

std::string find_plugin(std::string_view name, const std::vector<std::string>& folders) {
    const char* const how = "name its folder with --plugins FOLDER or in SLUICE_PLUGIN_PATH";
    if (!is_name(name)) {
        throw ModelError(fmt::format("'{}' cannot be the name of a plug-in", name),
                         fmt::format("write its name alone, such as kilns for kilns.so, and {}", how));
    }
    for (const std::string& folder : folders) {
        for (const char* prefix : {"", "lib"}) {
            std::string path = fmt::format("{}/{}{}.so", folder, prefix, name);
            if (access(path.c_str(), F_OK) == 0) return path;
        }
    }
    if (folders.empty()) {
        throw ModelError(fmt::format("the plug-in '{}' is native code, which a model may not load by itself", name),
                         fmt::format("if you trust it, {}", how));
    }
    throw ModelError(fmt::format("the plug-in {}.so is not in {}", name, fmt::join(folders, " or ")), how);
}

const PluginEntry& open_plugin(const std::string& path) {
    const std::string rebuild = fmt::format("build it again against Sluice {}", version());
    void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw ModelError(fmt::format("cannot load the plug-in: {}", dlerror()), rebuild);
    const auto* entry = static_cast<const PluginEntry*>(dlsym(library, "sluice_plugin"));
    if (entry == nullptr) {
        throw ModelError(fmt::format("'{}' is not a Sluice plug-in", path), "add SLUICE_PLUGIN(Type, ...); to it");
    }
    if (entry->version != version()) {
        throw ModelError(
            fmt::format("the plug-in '{}' was built for Sluice {}, but this is {}", path, entry->version, version()),
            rebuild);
    }
    if (entry->layout != plugin_layout()) {
        throw ModelError(fmt::format("the plug-in '{}' was built with other headers than this Sluice", path), rebuild);
    }
    return *entry;
}

Plugin declare_plugin(std::string_view name, const std::string& path) {
    Plugin plugin{open_plugin(path).types(), {}};
    for (ElementType& type : plugin.types) {
        std::string full = fmt::format("{}.{}", name, type.name);
        if (!is_name(type.name) || std::ranges::count(plugin.names, full) != 0) {
            throw ModelError(fmt::format("the plug-in '{}' has a type with no name of its own: '{}'", path, type.name),
                             "set type.name in its declare()");
        }
        type.name = plugin.names.emplace_back(std::move(full));
        type.family = type.name.substr(0, name.size());
    }
    return plugin;
}

}  // namespace

std::vector<const ElementType*> load_plugin(std::string_view name, const std::vector<std::string>& folders) {
    // Code stays in a process once it is loaded, and so must what describes it.
    static std::mutex mutex;
    static std::map<std::pair<std::string, std::string>, Plugin> loaded;
    const std::string path = find_plugin(name, plugin_folders(folders));
    const std::lock_guard lock(mutex);
    const std::pair key(std::string(name), path);
    if (!loaded.contains(key)) loaded.emplace(key, declare_plugin(name, path));
    std::vector<const ElementType*> types;
    for (const ElementType& type : loaded.at(key).types) types.push_back(&type);
    return types;
}

}  // namespace sluice
