// What a library of element types includes. See docs/plugins.md.
#pragma once

#include <sluice/holder.h>

#include <array>

namespace sluice {

/// What a plug-in exports. The first two members stay as they are in every release.
struct PluginEntry {
    const char* version;
    uint64_t layout;
    std::vector<ElementType> (*types)();
};

/// Tells apart most builds that share a version number but not their headers.
constexpr uint64_t plugin_layout() {
    uint64_t mixed = 0;
    for (const size_t size : {sizeof(Element), sizeof(Holder), sizeof(Item), sizeof(Run), sizeof(Setup),
                              sizeof(ElementType), sizeof(PropertySpec), sizeof(Duration), sizeof(std::string)}) {
        mixed = mixed * 1'000'003 + size;
    }
    return mixed;
}

template <class... Types>
std::vector<ElementType> types_of() {
    return {type_of<Types>()...};
}

/// The types of the plug-in `name`, each called `name.type`, from the first of `folders` that has `name.so` or
/// `libname.so`; the folders in SLUICE_PLUGIN_PATH come after those. A plug-in stays loaded. Throws ModelError.
std::vector<const ElementType*> load_plugin(std::string_view name, const std::vector<std::string>& folders);

}  // namespace sluice

/// Write once in a plug-in, outside any namespace, with its element classes. `Sluice::sluice` defines SLUICE_VERSION.
#define SLUICE_PLUGIN(...)                                                              \
    extern "C" [[gnu::visibility("default")]] const sluice::PluginEntry sluice_plugin { \
        SLUICE_VERSION, sluice::plugin_layout(), &sluice::types_of<__VA_ARGS__>         \
    }
