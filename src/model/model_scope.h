// The names that a model declares, at its top and inside each use of a component.
#pragma once

#include <sluice/document.h>

#include "model/name_table.h"
#include "script/scope.h"

namespace sluice {

struct Load;

/// Worked out when first asked for, so that parameters can refer to one another in any order.
struct Parameter {
    enum class Stage : uint8_t { waiting, working, done };

    Node key;
    Node source;
    const Scope* scope = nullptr;  ///< The one that `source` is written in.
    bool of_component = false;
    /// For a value given by the caller: what the file has.
    const Node* replaces = nullptr;
    Stage stage = Stage::waiting;
    Symbol symbol;
};

/// The top of the model, or one instance of a component, which also sees the names at the top.
class ModelScope final : public Scope {
public:
    /// Exactly one of the pointers is set. Elements, of which there may be millions, need no Symbol of their own.
    struct Declared {
        std::string_view name;
        Place place;
        Element* element = nullptr;
        const Symbol* symbol = nullptr;
        Parameter* parameter = nullptr;
    };
    struct Instance {
        std::string_view declared_as;
        const ModelScope* scope;
    };

    /// `body` holds its `elements`, `connect` and so on. `prefix` starts the full name of each, as in "cell[3].".
    ModelScope(Load& load, const ModelScope* top, const Node& body, std::string prefix)
        : load_(load), top_(top), body_(body), prefix_(std::move(prefix)) {}

    [[nodiscard]] Symbol find(std::string_view name) const override;
    [[nodiscard]] Symbol member(std::string_view name) const override;
    [[nodiscard]] std::vector<std::string> names(bool members_only) const override;
    [[nodiscard]] std::vector<double> column(std::string_view file, std::string_view column) const override;

    /// Whether `key` may name something new here. If not, it says why.
    [[nodiscard]] bool accepts(const Node& key) const;
    void declare(const Declared& declared) { table_.add(declared); }
    void declare(const Node& key, const Symbol& symbol);
    /// Says that `names` are about to be looked up.
    void prefetch(std::span<const std::string_view> names) const;
    void reserve(size_t more) { table_.reserve(more); }
    void add_instance(std::string_view declared_as, const ModelScope& scope) {
        instances_.push_back({declared_as, &scope});
    }

    [[nodiscard]] std::span<const Declared> declared() const { return table_.all(); }
    [[nodiscard]] const Node& body() const { return body_; }
    [[nodiscard]] const std::string& prefix() const { return prefix_; }
    /// `name` with the prefix. It lasts as long as the Run.
    [[nodiscard]] std::string_view full_name(std::string_view name) const;
    /// Adds the scopes inside it, then itself. The order follows their names, and not the order of `elements`.
    void list_inner_first(std::vector<const ModelScope*>& scopes) const;

private:
    Load& load_;
    const ModelScope* top_;
    const Node& body_;
    std::string prefix_;
    NameTable<Declared> table_;
    std::vector<Instance> instances_;
};

/// Adds the indices `i` and `j` of an array or a connection to another scope.
class IndexScope final : public Scope {
public:
    IndexScope(const Scope& outer, std::optional<size_t> i, std::optional<size_t> j) : outer_(outer), i_(i), j_(j) {}

    [[nodiscard]] Symbol find(std::string_view name) const override;
    [[nodiscard]] Symbol member(std::string_view name) const override { return outer_.member(name); }
    [[nodiscard]] std::vector<std::string> names(bool members_only) const override {
        return outer_.names(members_only);
    }
    [[nodiscard]] std::vector<double> column(std::string_view file, std::string_view column) const override {
        return outer_.column(file, column);
    }

private:
    const Scope& outer_;
    std::optional<size_t> i_;
    std::optional<size_t> j_;
};

/// Works out its value, if that has not been done.
const Symbol& resolve(Load& load, Parameter& parameter);

}  // namespace sluice
