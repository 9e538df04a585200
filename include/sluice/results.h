// How results and observations leave a Run.
#pragma once

#include <sluice/tally.h>
#include <sluice/ticks.h>

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>

namespace sluice {

class Archive;
class Element;
class Run;

/// The value of a result that is not defined, such as the mean of nothing.
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// Takes the results of one replication. They come in the same order each time, except that some, such as the share of
/// a rare state, appear only in the replications that saw them.
class Results {
public:
    /// What a result counts as in a replication that does not report it.
    enum class Absent : uint8_t { unknown, zero };

    /// Says whose results follow. Their full names are `OWNER.NAME`, or `NAME` if `owner` is empty. If it gives false,
    /// none of them is wanted, and the caller skips them. `element` is null for variables, tallies and outputs.
    virtual bool begin(std::string_view owner, const Element* element) = 0;
    /// `name` need not outlive the call.
    virtual void add(std::string_view name, double value, Absent absent) = 0;
    void add(std::string_view name, double value) { add(name, value, Absent::unknown); }
    /// Offers the distribution behind `NAME.mean` and so on, for histograms. An empty `name` is the owner's own.
    virtual void add_distribution(std::string_view /*name*/, const Tally& /*tally*/) {}

protected:
    ~Results() = default;
};

/// Adds `NAME.count`, `.mean`, `.sum`, `.min`, `.max` and the percentiles, or the same without `NAME.` if it is empty.
void report_tally(Results& results, std::string_view name, const Tally& tally);

/// Tallies by the value of a key, reported as `NAME[key].mean` and so on.
class SplitTally {
public:
    void add(double key, double value);
    void clear();
    [[nodiscard]] bool empty() const { return parts_.empty(); }
    /// Calls `visit(label, tally)` for each key seen, in order of label.
    template <class Visit>
    void each(const Run& run, Visit visit) const {
        for (const auto& [label, tally] : labelled(run)) {
            visit(label, *tally);
        }
    }
    void report(const Run& run, Results& results, std::string_view name) const;
    void save(Archive& archive);

private:
    static constexpr size_t most_parts = 10'000;

    [[nodiscard]] std::vector<std::pair<std::string, const Tally*>> labelled(const Run& run) const;

    std::map<uint64_t, Tally> parts_;  // By the key's bits.
};

/// What `record("name", …)` adds to.
struct NamedTally {
    std::string name;
    Tally all;
    SplitTally parts;
};

/// The special moments in an item's life.
enum class Moment : uint8_t { created, entered, started, blocked, refused, reneged, left };

std::string_view to_string(Moment moment);

/// Takes what happens during a replication. It must not touch the Run.
class Observer {
public:
    /// An observation or a watched value. `name` lasts as long as the Run. Times need not rise.
    virtual void on_record(Tick /*time*/, std::string_view /*name*/, double /*value*/) {}
    virtual void on_trace(Tick /*time*/, const Element& /*element*/, Moment /*moment*/, uint64_t /*item*/) {}

protected:
    ~Observer() = default;
};

}  // namespace sluice
