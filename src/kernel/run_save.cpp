// The fields of a Run, for snapshots.
#include <sluice/element.h>
#include <sluice/run.h>

#include <fmt/core.h>

#include <algorithm>

namespace sluice {

void refuse_snapshot(std::string_view cause) {
    throw ModelError("the snapshot is damaged: " + std::string(cause), "save it again, or use another copy");
}

void Run::save(Archive& archive) {
    if (archive.loading()) {
        now_ = observed_since_ = 0;
        clear_tallies();
        clear();
        std::ranges::for_each(services_, &Service::reset);
        std::ranges::for_each(ordered_, &Element::reset);
        clear();  // Resetting has scheduled the events of time 0.
    }
    save_clock(archive);
    uint64_t sequence = sequence_;
    uint64_t made = items_.made();
    archive("sequence", sequence);
    archive("items_made", made);
    save_streams(archive);
    // Results list states in the order in which they were met.
    std::vector<double> states = states_;
    archive("states", states);
    for (size_t index = 0; index < states.size() && archive.loading(); ++index) {
        archive.require(kind_of(states[index]) == ValueKind::text, "a state has no name");
        state(values_.text_of(states[index]));
    }
    const auto save_each = [&](std::string_view group, auto& parts, auto name_of, auto fields) {
        archive.enter(group, 0);
        for (auto& part : parts) {
            archive.enter(name_of(part), 0);
            fields(part);
            archive.leave();
        }
        archive.leave();
    };
    save_each("variables", variables_, std::mem_fn(&Variable::name), [&](Variable& variable) {
        if (kind_of(variable.initial) == ValueKind::list) {
            archive("values", values_.list_of(variable.value));
        } else {
            archive("value", variable.value);
        }
    });
    save_each("tallies", tallies_, std::mem_fn(&NamedTally::name), [&](NamedTally& tally) {
        archive("all", tally.all);
        archive("parts", tally.parts);
    });
    save_each("elements", ordered_, std::mem_fn(&Element::name), [&](Element* element) { element->save(archive); });
    save_each("services", services_, std::mem_fn(&Service::name), [&](Service* service) { service->save(archive); });
    sequence_ = sequence;
    items_.set_made(made);
}

void Run::save_clock(Archive& archive) {
    archive("now", now_);
    archive("observed_since", observed_since_);
    archive("warm", warm_);
    archive("over", over_);
    archive("idle_instants", idle_instants_);
    archive("last_progress", last_progress_);
    const Tick warmup = archive.as_saved("warmup", settings_.warmup);
    archive.require(observed_since_ >= 0 && observed_since_ <= now_ && now_ <= last_tick, "its clock is out of range");
    if (now_ > settings_.until) {
        throw ModelError(fmt::format("the run cannot end at {}, before the snapshot's time of {}",
                                     to_units(settings_.until), to_units(now_)),
                         "times count from the start of the run, and not from the snapshot");
    }
    if (warmup != settings_.warmup) {
        if (settings_.warmup <= now_) {
            throw ModelError(fmt::format("the warm-up cannot be moved to {}, since the snapshot's time is {}",
                                         to_units(settings_.warmup), to_units(now_)),
                             "leave it as it was, or make it later than the snapshot");
        }
        warm_ = false;
    }
    archive.require(warm_ || now_ <= settings_.warmup, "its warm-up should have ended");
}

/// Streams are matched by key, so a draw that a changed parameter adds or removes leaves the others alone.
void Run::save_streams(Archive& archive) {
    archive("seed", seed_);
    archive("replication", replication_);
    if (archive.loading()) {
        reseed(seed_, replication_);
    }
    std::vector<KeyedStream> sorted = streams_;
    std::ranges::stable_sort(sorted, {}, &KeyedStream::key);
    std::vector<uint64_t> words;
    for (const KeyedStream& each : sorted) {
        words.insert(words.end(), {each.key, each.get().state()[0], each.get().state()[1]});
    }
    archive("streams", words);
    auto next = sorted.begin();
    for (size_t at = 0; at + 3 <= words.size() && archive.loading(); at += 3) {
        next = std::ranges::lower_bound(next, sorted.end(), words[at], {}, &KeyedStream::key);
        if (next != sorted.end() && next->key == words[at]) {
            archive.require((words[at + 1] | words[at + 2]) != 0, "a random stream is stuck");
            (next++)->get().state() = {words[at + 1], words[at + 2]};
        }
    }
    flow_.redraw_routes();
}

}  // namespace sluice
