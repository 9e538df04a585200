#include "experiment/batch_wire.h"

#include <sluice/errors.h>
#include <sluice/run.h>

namespace sluice {
namespace {

/// Each text goes in full the first time, and then by number.
class BatchCarrier {
public:
    BatchCarrier(Wire& wire, NameBook* names, const Run* roster) : wire_(wire), names_(names), roster_(roster) {}

    void carry(Batch& batch) {
        wire_.list(batch.groups, [&](Batch::Group& group) { carry_group(group); });
        wire_.list(batch.values, [&](Batch::Value& value) {
            std::string_view text = wire_.reading() ? "" : std::string_view(value.name->text);
            if (Batch::Name* name = carry_text(text)) value.name = name;
            wire_(value.value, value.zero_if_absent);
        });
        wire_.list(batch.records, [&](RecordRow& row) { carry_record(row); });
        wire_.list(batch.trace, [&](TraceRow& row) {
            carry_text(row.element);
            wire_(row.replication, row.time, row.item, row.moment);
        });
        wire_.list(batch.points, [&](Batch::Point& point) {
            carry_text(point.name);
            wire_(point.role, point.index, point.time, point.value);
        });
        wire_.list(batch.histograms, [&](Outcome::Histogram& histogram) { wire_(histogram.name, histogram.bins); });
        wire_(batch.end_times, batch.samples, batch.bins, batch.last);
    }

private:
    /// Gives the lasting copy when reading, and null when writing.
    Batch::Name* carry_text(std::string_view& text) {
        if (!wire_.reading()) {
            const auto [entry, added] = numbers_.try_emplace(text.empty() ? nullptr : text.data(), numbers_.size());
            wire_(entry->second);
            if (std::string copy(added ? text : ""); added) wire_(copy);
            return nullptr;
        }
        uint32_t number = 0;
        wire_(number);
        if (number == seen_.size()) {
            std::string copy;
            wire_(copy);
            seen_.push_back(&names_->keep(copy));
        }
        text = seen_.at(number)->text;
        return seen_[number];
    }

    void carry_group(Batch::Group& group) {
        uint32_t values = group.values;
        bool bounded = group.bounded != 0;
        wire_(group.element, values, bounded);
        group.values = values;
        group.bounded = bounded ? 1 : 0;
        if (group.element == Batch::Group::no_element) {
            carry_text(group.owner);
        } else if (wire_.reading()) {
            group.owner = roster_->identity(group.element).name;
            group.type = roster_->identity(group.element).type;
        }
    }

    void carry_record(RecordRow& row) {
        carry_text(row.name);
        bool has_text = row.text != nullptr;
        wire_(row.replication, row.time, row.value, has_text);
        if (!has_text) return;
        std::string_view text = wire_.reading() ? "" : std::string_view(*row.text);
        if (const Batch::Name* name = carry_text(text)) row.text = &name->text;
    }

    Wire& wire_;
    NameBook* names_;
    const Run* roster_;
    std::unordered_map<const char*, uint32_t> numbers_;
    std::vector<Batch::Name*> seen_;
};

/// An exception as plain fields.
struct CarriedError {
    int status = 0;
    RunError failure{""};
    std::vector<Diagnostic> mistakes;

    static CarriedError of(const std::exception_ptr& error) {
        try {
            if (error) std::rethrow_exception(error);
            return {};
        } catch (const RunError& failure) {
            return {RunError::status, failure};
        } catch (const ModelError& mistake) {
            return {ModelError::status, RunError(""), mistake.diagnostics()};
        } catch (const std::exception& other) {
            return {1, RunError(other.what())};
        }
    }

    [[nodiscard]] std::exception_ptr rebuilt() const {
        if (status == RunError::status) return std::make_exception_ptr(failure);
        if (status == ModelError::status) return std::make_exception_ptr(ModelError(mistakes));
        return status == 0 ? nullptr : std::make_exception_ptr(std::runtime_error("on another rank: " + failure.cause));
    }

    void carry(Wire& wire) {
        wire(status, failure.cause, failure.hint, failure.time, failure.elements, failure.replication, failure.seed);
        wire.list(mistakes, [&](Diagnostic& one) {
            wire(one.file, one.place, one.length, one.message, one.hint, one.source_line, one.warning);
        });
    }
};

}  // namespace

void write_batch(Wire& wire, Batch& batch) {
    BatchCarrier(wire, nullptr, nullptr).carry(batch);
    CarriedError::of(batch.error).carry(wire);
}

Batch read_batch(Wire& wire, NameBook& names, const Run& roster) {
    Batch batch;
    BatchCarrier(wire, &names, &roster).carry(batch);
    CarriedError error;
    error.carry(wire);
    batch.error = error.rebuilt();
    return batch;
}

}  // namespace sluice
