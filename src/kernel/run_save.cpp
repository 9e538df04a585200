// The fields of a Run, for snapshots.
#include <sluice/element.h>
#include <sluice/run.h>

#include <algorithm>

namespace sluice {

void Run::save(Archive& archive) {
    if (archive.loading()) {
        clear();
        std::ranges::for_each(services_, &Service::reset);
        std::ranges::for_each(ordered_, &Element::reset);
        clear();  // Resetting has scheduled the events of time 0.
    }
    archive("now", now_);
    archive("seed", seed_);
    archive("replication", replication_);
    archive("observed_since", observed_since_);
    archive("warm", warm_);
    uint64_t sequence = sequence_;
    uint64_t made = items_.made();
    archive("sequence", sequence);
    archive("items_made", made);
    save_streams(archive);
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

/// Streams are matched by key, so a draw that a changed parameter adds or removes leaves the others alone.
void Run::save_streams(Archive& archive) {
    std::vector<KeyedStream> sorted = streams_;
    std::ranges::stable_sort(sorted, {}, &KeyedStream::key);
    std::vector<uint64_t> words;
    for (const KeyedStream& each : sorted) {
        words.insert(words.end(), {each.key, each.stream->state()[0], each.stream->state()[1]});
    }
    archive("streams", words);
    auto next = sorted.begin();
    for (size_t at = 0; at + 3 <= words.size() && archive.loading(); at += 3) {
        next = std::ranges::lower_bound(next, sorted.end(), words[at], {}, &KeyedStream::key);
        if (next != sorted.end() && next->key == words[at]) {
            Stream saved;
            saved.state() = {words[at + 1], words[at + 2]};
            (next++)->set(saved);
        }
    }
}

}  // namespace sluice
