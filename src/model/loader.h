// Builds a Run from a document, step by step.
#pragma once

#include "model/declarations.h"

namespace sluice {

/// What loading finds out about a model.
struct ModelFacts {
    std::string name;
    std::string_view time_unit;
    RunSettings settings;
    uint64_t seed = 1;
    uint64_t replications = 1;
    bool automatic_warmup = false;
    Tick smallest_step = 0;
    std::vector<Model::Parameter> parameters;
    NamedTables tables;
    std::vector<const ElementType*> types;
    std::vector<Diagnostic> warnings;
};

/// Loading a large model frees much memory in small pieces, which would otherwise stay with the process.
void release_freed_memory(const Run& run);

/// Serves for one call. Each throws a ModelError with every mistake found.
class Loader {
public:
    Loader(const Document& document, const LoadOptions& options, Run& run, NamedTables tables_read)
        : load_(document, options, run, std::move(tables_read)) {}

    ModelFacts build();
    /// A time that a caller has written, which may use the model's parameters and dates.
    Tick parse_time(std::string_view text);

private:
    ModelScope& open();
    void load_plugins(const Setup& plugins);
    void read_calendar(const Setup& top);
    void read_run(const Setup& run);
    Tick read_time(const ModelScope& top, std::string_view what, std::string_view text);
    void build_elements(std::span<const ModelScope* const> scopes);
    /// Calls `visit(Placed&)` for each element, in the order of `connect`.
    template <class Visit>
    void each_element(Visit visit);
    void add_scripts(std::span<const ModelScope* const> scopes);
    void check_network();
    /// What is said of a network with parts missing might be false, so it goes unheard.
    Diagnostics& network_diagnostics() { return load_.incomplete ? unheard_ : load_.diagnostics; }
    void check_ending(const Setup& run);
    void choose_clock(const Setup& dt);
    void list_parameters(const ModelScope& top);

    Load load_;
    Declarations declarations_{load_};
    ModelFacts facts_;
    std::vector<uint32_t> order_;
    Diagnostics unheard_;
    std::optional<Place> endless_action_;
    bool run_is_clear_ = true;  // No mistake hides what `run` says.
};

}  // namespace sluice
