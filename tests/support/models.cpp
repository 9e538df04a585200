#include "support/models.h"

#include <stdexcept>

namespace sluice::test {
namespace {

std::vector<double> column(const std::vector<Record>& records, std::string_view name, double Record::* field) {
    std::vector<double> found;
    for (const Record& record : records) {
        if (record.name == name) found.push_back(record.*field);
    }
    return found;
}

}  // namespace

Estimate Ran::estimate(std::string_view name) const {
    if (const auto found = outcome.find(name)) return *found;
    std::vector<std::string> names;
    outcome.each([&](std::string_view other, Estimate /*estimate*/) { names.emplace_back(other); });
    throw std::out_of_range("no result " + std::string(name) + "; " + did_you_mean(name, names));
}

std::vector<double> Ran::values(std::string_view name) const { return column(records, name, &Record::value); }
std::vector<double> Ran::times(std::string_view name) const { return column(records, name, &Record::time); }

std::shared_ptr<const Model> load_text(const std::string& yaml, const LoadOptions& options) {
    const bool versioned = yaml.find("sluice:") != std::string::npos;
    return Model::load(Document::parse(versioned ? yaml : yaml + "\nsluice: 1\n", "model.yaml"), options);
}

Ran run_model(std::shared_ptr<const Model> model, ReplicateOptions options, bool trace) {
    Ran ran{std::move(model)};
    options.on_records = [&](std::span<const RecordRow> rows) {
        for (const RecordRow& row : rows) {
            if (row.replication == 1) ran.records.push_back({to_units(row.time), std::string(row.name), row.value});
        }
    };
    if (trace) {
        options.on_trace = [&](std::span<const TraceRow> rows) {
            for (const TraceRow& row : rows) {
                if (row.replication != 1) return;
                ran.trace.push_back({to_units(row.time), std::string(row.element), row.moment, row.item});
            }
        };
    }
    ran.outcome = replicate(*ran.model, options);
    return ran;
}

std::string error_of(const std::string& yaml) {
    try {
        run_text(yaml);
        return "";
    } catch (const ModelError& error) {
        return error.what();
    } catch (const RunError& error) {
        return error.what();
    }
}

}  // namespace sluice::test
