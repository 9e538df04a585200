// Running a model from a test.
#pragma once

#include <sluice/model.h>
#include <sluice/replicate.h>

#include <string>
#include <vector>

namespace sluice::test {

struct Record {
    double time;
    std::string name;
    double value;
};

struct Event {
    double time;
    std::string element;
    Moment moment;
    uint64_t item;
};

struct Ran {
    std::shared_ptr<const Model> model;
    Outcome outcome;
    std::vector<Record> records;  ///< Of replication 1.
    std::vector<Event> trace;     ///< Of replication 1, and only after `trace_text`.

    /// Throws if there is no such result.
    [[nodiscard]] Estimate estimate(std::string_view name) const;
    double operator[](std::string_view name) const { return estimate(name).mean; }
    [[nodiscard]] std::vector<double> values(std::string_view name) const;
    [[nodiscard]] std::vector<double> times(std::string_view name) const;
};

/// The file is called `model.yaml` in messages. `sluice: 1` is added at the end if the text lacks it.
std::shared_ptr<const Model> load_text(const std::string& yaml, const LoadOptions& options = {});
Ran run_model(std::shared_ptr<const Model> model, ReplicateOptions options = {}, bool trace = false);
inline Ran run_text(const std::string& yaml, const ReplicateOptions& options = {}) {
    return run_model(load_text(yaml), options);
}
inline Ran trace_text(const std::string& yaml) { return run_model(load_text(yaml), {}, true); }

/// The message with which the model is refused or its run fails; empty if it runs.
std::string error_of(const std::string& yaml);

}  // namespace sluice::test
