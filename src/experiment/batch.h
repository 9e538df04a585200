// What a thread has made of some consecutive replications, until it is their turn to be counted.
#pragma once

#include <sluice/replicate.h>

#include <exception>
#include <vector>

namespace sluice {

struct Batch {
    /// A short name, such as `stay.mean`, as one thread knows it.
    struct Name {
        static constexpr uint32_t unnumbered = UINT32_MAX;

        std::string text;
        /// The name that came after it last time. Results keep their order, so this saves looking them up.
        Name* next = nullptr;
        /// Its index in `Outcome::names`; only the Ledger touches it.
        uint32_t number = unnumbered;
    };

    /// Results with one owner.
    struct Group {
        static constexpr uint32_t no_element = UINT32_MAX;

        std::string_view owner;
        const ElementType* type;
        uint32_t element;
        uint32_t values : 31;
        uint32_t bounded : 1;
    };

    struct Value {
        Name* name;
        double value;
        bool zero_if_absent;
    };

    /// The replications claimed, counted from 0.
    uint64_t begin = 0;
    uint64_t end = 0;

    std::vector<Group> groups;
    std::vector<Value> values;
    std::vector<Tick> end_times;  ///< One for each replication that finished.
    std::vector<RecordRow> records;
    std::vector<TraceRow> trace;

    /// The job ends with this batch: it was cancelled, or there is an `error`.
    bool last = false;
    std::exception_ptr error;

    [[nodiscard]] size_t bytes() const {
        return sizeof(Batch) + groups.size() * sizeof(Group) + values.size() * sizeof(Value) +
               records.size() * sizeof(RecordRow) + trace.size() * sizeof(TraceRow);
    }

    void clear_contents() {
        groups.clear();
        values.clear();
        end_times.clear();
        records.clear();
        trace.clear();
    }
};

}  // namespace sluice
