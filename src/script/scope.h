// What the names in a script stand for. The loader implements Scope.
#pragma once

#include <sluice/value.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

class Element;
class Node;
class Op;
class Scope;
class Topic;
struct Variable;

struct Symbol {
    enum class Kind : uint8_t {
        unknown,
        broken,    ///< Its mistake is already reported, so a script that names it fails without another.
        constant,  ///< `value`: a parameter, or an index in an array.
        variable,  ///< `variable`
        profile,   ///< `op`, `topic` and `repeats`
        formula,   ///< `source`, compiled in `scope` wherever it is named, so that it may draw or read state.
        element,   ///< `element`
        instance,  ///< `scope`: the inside of a component.
        array,     ///< `entries`: elements or instances. They must last until the Compiler is finished.
    };

    Kind kind = Kind::unknown;
    double value = unset;
    Variable* variable = nullptr;
    const Op* op = nullptr;
    Topic* topic = nullptr;
    bool repeats = false;
    Element* element = nullptr;
    const Scope* scope = nullptr;
    std::span<const Symbol> entries;
    const Node* source = nullptr;
};

class Scope {
public:
    /// `name` as a script written here sees it. This may compile other scripts, such as a parameter's.
    [[nodiscard]] virtual Symbol find(std::string_view name) const = 0;
    /// `name` in `instance.name`: what is declared here, and not further out.
    [[nodiscard]] virtual Symbol member(std::string_view name) const = 0;
    /// What `find` knows, or with `members_only` what `member` knows. Only called to explain a mistake.
    [[nodiscard]] virtual std::vector<std::string> names(bool members_only) const = 0;
    /// The numbers in a column of a CSV file beside the model, without its empty cells. An empty `column` means the
    /// only one. Throws ModelError.
    [[nodiscard]] virtual std::vector<double> column(std::string_view file, std::string_view column) const = 0;

protected:
    ~Scope() = default;
};

}  // namespace sluice
