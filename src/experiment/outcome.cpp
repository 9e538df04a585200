#include <sluice/outcome.h>

namespace sluice {

std::optional<Estimate> Outcome::find(const Owner& owner, std::string_view name) const {
    for (const Figure& figure : owner.figures) {
        if (names[figure.name] == name) return figure.moments.estimate();
    }
    return std::nullopt;
}

std::optional<Estimate> Outcome::find(std::string_view name) const {
    for (const Owner& owner : owners) {
        const size_t length = owner.name.size();
        if (length != 0 && !(name.starts_with(owner.name) && name.substr(length).starts_with('.'))) continue;
        if (const auto found = find(owner, name.substr(length == 0 ? 0 : length + 1))) return found;
    }
    return std::nullopt;
}

}  // namespace sluice
