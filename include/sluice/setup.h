// What an element reads its settings from while a model loads.
#pragma once

#include <sluice/document.h>
#include <sluice/element_type.h>
#include <sluice/expr.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

class Table;
struct LoadContext;

/// A place in the model file: an element, one of its properties, or something inside that. The loader has already
/// checked the keys against the declaration, and a property that is left out reads as its declared default.
///
/// Nothing here throws. A mistake is reported at its place and a harmless value comes back, so that one load finds all.
/// A Setup is good only during the call that receives it.
class Setup {
public:
    /// The whole of `node`, which may be null, and whose keys are `fields`. Only the loader makes these.
    Setup(const LoadContext& context, const Node* node, const std::vector<PropertySpec>* fields, uint64_t stream_key,
          Place place)
        : context_(&context), node_(node), fields_(fields), outer_key_(stream_key), parent_(place) {}

    /// The property `key` of this map, given or not.
    Setup operator[](std::string_view key) const;
    /// The items of a list. Anything else that is given is a mistake.
    [[nodiscard]] std::vector<Setup> items() const;
    /// The entries of a map, as written; each has its `key()`. Anything else that is given is a mistake.
    [[nodiscard]] std::vector<Setup> entries() const;
    /// This map, checked against `fields`, which must last: for the entries of a map whose keys the user chooses.
    [[nodiscard]] Setup with_fields(const std::vector<PropertySpec>& fields) const;

    /// Whether the file has it.
    [[nodiscard]] bool given() const { return node_ != nullptr; }
    /// What the file has, or null.
    [[nodiscard]] const Node* node() const { return node_; }
    [[nodiscard]] std::string_view key() const { return key_; }
    /// Its place, or that of what lacks it.
    [[nodiscard]] Place place() const { return node_ != nullptr ? node_->place() : parent_; }
    /// Identifies it by element and path, for `Run::add_stream`.
    [[nodiscard]] uint64_t stream_key() const;

    /// Empty if it has no default and is not given, or has a mistake. Not before `Element::configure`.
    [[nodiscard]] Expr expression(const Use& use = {}) const;
    [[nodiscard]] Expr hook(Use use = {}) const {
        use.statements = true;
        return expression(use);
    }
    /// Compiles into `duration`. A constant must not be negative, and counts toward the smallest time step.
    void duration(Duration& duration, const Use& use = {}) const;

    /// A number that is known at load, within the declared range. `otherwise` is for none, or a mistake.
    [[nodiscard]] double number(double otherwise = 0) const;
    /// The same for any script value, such as text or a list; `unset` for none. A bare word that names nothing is text.
    [[nodiscard]] double value() const;
    /// A list of numbers known at load, as a YAML list or an expression such as a parameter.
    [[nodiscard]] std::vector<double> numbers() const;
    /// A duration that is known at load, or a date as the time since `run.start`. It counts toward the smallest step.
    [[nodiscard]] Tick ticks(Tick otherwise = 0) const;
    /// The same for a duration that the element has worked out from this property. None after a mistake.
    [[nodiscard]] std::optional<Tick> counted_ticks(double units) const;
    /// As `ticks`, for each item of a list, which may also be an expression such as a parameter.
    [[nodiscard]] std::vector<Tick> times() const;
    /// The index among the declared choices.
    [[nodiscard]] int choice() const;
    template <class Enum>
    [[nodiscard]] Enum choice() const {
        return static_cast<Enum>(choice());
    }
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string_view text() const;
    /// The element that it names, or null. Not before `Element::configure`.
    [[nodiscard]] Element* element() const;
    /// Those that it names: one, an array, or a list of either. Empty after a mistake.
    [[nodiscard]] std::vector<Element*> elements() const;
    /// The element that its key names, or null.
    [[nodiscard]] Element* key_element() const;
    /// The table in the file that it names, relative to the model's folder, or null. Read once for all Runs.
    /// `known_column` tells its header from any title above.
    [[nodiscard]] std::shared_ptr<const Table> table(std::string_view known_column = {}) const;
    /// The name of a file that only views read. A run does not need it, so one that is not there gives a warning.
    [[nodiscard]] std::string_view picture_file() const;

    /// The slot of an item attribute that the element will set, so that scripts may read it.
    [[nodiscard]] uint32_t provide_attribute(std::string_view name) const;

    void error(std::string message, std::string hint = {}) const;
    void warning(std::string message, std::string hint = {}) const;
    [[nodiscard]] Diagnostics& diagnostics() const;
    [[nodiscard]] Run& run() const;

private:
    [[nodiscard]] Setup part(const Node* node, std::string_view key) const;
    [[nodiscard]] const PropertySpec* spec() const;
    [[nodiscard]] const std::vector<PropertySpec>* fields() const;
    [[nodiscard]] std::optional<Node> source() const;
    [[nodiscard]] std::optional<Node> single_value() const;
    [[nodiscard]] std::string subject() const;
    [[nodiscard]] bool in_range(double value) const;

    const LoadContext* context_;
    const Node* node_;
    const PropertySpec* spec_ = nullptr;
    const std::vector<PropertySpec>* fields_;
    /// If not null, the two above are still to be looked up here by `key_`. Most properties are only asked if they are
    /// given.
    const std::vector<PropertySpec>* siblings_ = nullptr;
    std::string_view key_;
    uint64_t outer_key_;  // The stream key before `key_` is mixed in, which most properties never need.
    Place parent_;
};

}  // namespace sluice
