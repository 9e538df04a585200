#include <sluice/element_type.h>

#include <algorithm>

namespace sluice {
namespace {

template <class Spec>
void add_or_replace(std::vector<Spec>& specs, Spec spec) {
    const auto found = std::ranges::find(specs, spec.name, &Spec::name);
    if (found == specs.end()) {
        specs.push_back(std::move(spec));
    } else {
        *found = std::move(spec);
    }
}

}  // namespace

void ElementType::add_properties(std::vector<PropertySpec> more) {
    // A type's own properties come before those that it inherits, as they matter most to a reader.
    for (const PropertySpec& spec : more) {
        remove_properties({spec.name});
    }
    properties.insert(properties.begin(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

void ElementType::add_results(const std::vector<ResultSpec>& more) {
    for (const ResultSpec& spec : more) {
        add_or_replace(results, spec);
    }
}

void ElementType::remove_properties(const std::vector<std::string_view>& names) {
    std::erase_if(properties, [&](const PropertySpec& spec) { return std::ranges::count(names, spec.name) != 0; });
}

const PropertySpec* ElementType::property(std::string_view key) const {
    const auto found = std::ranges::find(properties, key, &PropertySpec::name);
    return found == properties.end() ? nullptr : &*found;
}

}  // namespace sluice
