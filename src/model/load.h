// What the steps of one load share.
#pragma once

#include <sluice/element.h>
#include <sluice/model.h>

#include <array>
#include <deque>

#include "model/calendar.h"
#include "model/keys.h"
#include "model/model_scope.h"
#include "script/compiler.h"

namespace sluice {

using NamedTables = std::vector<std::pair<std::string, std::shared_ptr<const Table>>>;

/// Whom a Setup speaks for.
struct LoadContext {
    Load* load;
    const Scope* scope;
    Element* self = nullptr;
    /// Something of it was lost to a mistake, so complaints about it as a whole might be false.
    bool damaged = false;
};

/// An element and where it came from.
struct Placed {
    LoadContext context;
    const Node* node;
    uint64_t stream_key;

    [[nodiscard]] Setup setup() const {
        return {context, node, &context.self->type().properties, stream_key, node->place()};
    }
};

/// One building of a Run from a document.
struct Load {
    /// `tables_read` are those of an earlier build, which this one must see too.
    Load(const Document& its_document, const LoadOptions& its_options, Run& its_run, NamedTables tables_read);

    const Document& document;
    const LoadOptions& options;
    Run& run;
    Diagnostics diagnostics;
    Arena scratch;  ///< Gone when the load ends.
    Compiler compiler{run, diagnostics};
    KeyChecker keys{diagnostics, scratch};
    Calendar calendar;
    NamedTables tables;
    std::vector<const ElementType*> types = options.types;  ///< And those of the plug-ins.
    std::deque<Placed> elements;                            ///< By `Element::index`.
    Tick smallest_step = 0;
    size_t parameter_depth = 0;
    /// A connection or an element was lost to a mistake, so the network as a whole cannot be judged.
    bool incomplete = false;
    /// A script or a table that might have set an attribute was lost.
    bool lost_attributes = false;
    size_t tables_asked_for = 0;

    /// The body of a scope: its `elements`, `connect` and so on.
    Setup setup_of(const ModelScope& scope);
    /// As `Compiler::constant`, and a date is the time since the start.
    std::optional<double> constant(const Node& source, const Site& site, Compiler::Want want);
    /// The time of a date, which is negative before the start. None after a mistake.
    std::optional<Tick> date(const Node& source);
    /// Throws ModelError.
    std::shared_ptr<const Table> table(std::string_view file, std::string_view known_column);
    /// Throws ModelError if a file that the model names could not be read.
    void look_for(std::string_view file) const;
    /// A copy that lasts as long as the Run.
    std::string_view keep(std::string_view text);
    void count_step(Tick duration);
    [[nodiscard]] const PropertySpec* find_spec(const std::vector<PropertySpec>& specs, std::string_view key);
    /// Elements are visited in the order of `connect`, which in a large model hops all over memory. Each stage fetches
    /// what the one before points to, and is asked for half as far ahead.
    void prefetch(uint32_t element, size_t stage) const;
    static constexpr size_t look_ahead = 32;
    /// For a limit, past which there is no sense in going on.
    [[noreturn]] void give_up(Place place, std::string message, std::string hint);

private:
    struct FoundSpec {
        const std::vector<PropertySpec>* among = nullptr;
        const PropertySpec* spec = nullptr;
    };
    std::array<FoundSpec, 256> found_specs_{};
};

}  // namespace sluice
