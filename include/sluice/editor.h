// What an editor's commands do to the settings of elements. They work on the file, so the model need not load.
#pragma once

#include <sluice/document.h>
#include <sluice/element_type.h>

#include <optional>
#include <string>
#include <vector>

namespace sluice {

/// An element as the file has it.
struct Subject {
    std::string_view name;
    const ElementType* type;
    const Node* settings;  ///< Its map under `elements`.
};

/// Sets a property to `yaml`, which is one line, or removes it if that is empty.
struct Edit {
    std::string key;
    std::string yaml;
};

/// What a drag from one element to another asks for.
struct Joining {
    enum class Kind : uint8_t {
        refused,     ///< `reason` says why.
        connection,  ///< Add `from.from_port -> to.to_port`; an empty port is left out.
        carrier,     ///< Set `by: from` on the connections that leave `to`.
        settings,    ///< Apply `from_edits` and `to_edits`.
    };

    // NOLINTBEGIN(readability-redundant-member-init): lets callers leave fields out
    Kind kind = Kind::refused;
    Carries carries = Carries::items;
    std::string from_port = {};
    std::string to_port = {};
    std::vector<Edit> from_edits = {};
    std::vector<Edit> to_edits = {};
    std::string reason = {};
    // NOLINTEND(readability-redundant-member-init)
};

enum class Axis : uint8_t { x, y };

/// A type overrides these by pointing `ElementType::editor` at a subclass that lasts.
class Editor {
public:
    virtual ~Editor() = default;

    /// Makes `to`, of this type, like `from`: by default in every property that both types have, but for its place.
    [[nodiscard]] virtual std::vector<Edit> copy_settings(const Subject& from, const Subject& to) const;
    /// Reflects `subject` so that its coordinate on `axis` becomes `2 * about` less what it was.
    [[nodiscard]] virtual std::vector<Edit> mirror(const Subject& subject, Axis axis, double about) const;
    /// A drag that starts at this type. By default, traits and ports decide.
    [[nodiscard]] virtual Joining drag(const Subject& from, const Subject& to) const;
    /// A drag that ends at this type. If this gives anything, the other type is not asked.
    [[nodiscard]] virtual std::optional<Joining> claim(const Subject& from, const Subject& to) const;
};

/// The type's own, or the default.
const Editor& editor_of(const ElementType& type);
/// Asks `to` to claim the drag, and then `from`.
Joining join(const Subject& from, const Subject& to);

}  // namespace sluice
