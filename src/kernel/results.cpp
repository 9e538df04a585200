#include <sluice/results.h>
#include <sluice/run.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sluice {

void report_tally(Results& results, std::string_view name, const Tally& tally) {
    std::string full(name);
    const size_t stem = name.empty() ? 0 : full.append(".").size();
    const auto add = [&](std::string_view figure, double value, Results::Absent absent = Results::Absent::unknown) {
        full.resize(stem);
        results.add(full.append(figure), value, absent);
    };
    add("count", static_cast<double>(tally.count()), Results::Absent::zero);
    add("mean", tally.mean());
    add("sum", tally.count() == 0 ? 0 : tally.sum(), Results::Absent::zero);
    add("min", tally.min());
    add("max", tally.max());
    add("p50", tally.percentile(0.5));
    add("p90", tally.percentile(0.9));
    add("p95", tally.percentile(0.95));
    add("p99", tally.percentile(0.99));
    results.add_distribution(name, tally);
}

void SplitTally::add(double key, double value) {
    const auto [part, is_new] = parts_.try_emplace(std::bit_cast<uint64_t>(key == 0 ? 0.0 : key));
    if (is_new && parts_.size() > most_parts) {
        throw RunError(fmt::format("a result is split by more than {} different values", most_parts),
                       "split by a class, such as a kind of item, or round the value down to bands");
    }
    part->second.add(value);
}

void SplitTally::clear() { parts_.clear(); }

std::vector<std::pair<std::string, const Tally*>> SplitTally::labelled(const Run& run) const {
    std::vector<std::pair<std::string, const Tally*>> parts;
    parts.reserve(parts_.size());
    for (const auto& [key, tally] : parts_) {
        parts.emplace_back(run.describe(std::bit_cast<double>(key)), &tally);
    }
    // Shorter first puts 2 before 10.
    std::ranges::sort(parts, {}, [](const auto& part) { return std::pair(part.first.size(), part.first); });
    return parts;
}

void SplitTally::report(const Run& run, Results& results, std::string_view name) const {
    for (const auto& [label, tally] : labelled(run)) {
        report_tally(results, fmt::format("{}[{}]", name, label), *tally);
    }
}

void SplitTally::save(Archive& archive) {
    std::vector<std::pair<double, Tally>> parts;
    parts.reserve(parts_.size());
    for (const auto& [key, tally] : parts_) {
        parts.emplace_back(std::bit_cast<double>(key), tally);
    }
    archive.sequence("parts", parts, [&](auto& part) {
        archive("key", part.first);
        archive("tally", part.second);
    });
    if (archive.loading()) {
        parts_.clear();
        for (auto& [key, tally] : parts) {
            parts_.emplace(std::bit_cast<uint64_t>(key), std::move(tally));
        }
    }
}

std::string_view to_string(Moment moment) {
    constexpr std::array names{"created", "entered", "started", "blocked", "refused", "reneged", "left"};
    return names.at(static_cast<size_t>(moment));
}

}  // namespace sluice
