// The input is what a snapshot file holds. It is sealed anew, so that it gets past the checksum.
#include <sluice/snapshot.h>

#include <array>
#include <bit>
#include <cmath>

#include "fuzz/target.h"
#include "snapshot/envelope.h"
#include "snapshot/state.h"
#include "snapshot/wire.h"

namespace sluice::fuzz {
namespace {

void feed_snapshot(std::string_view contents) {
    const SavedRun saved = unpack_snapshot(seal_envelope(contents), "snapshot", confined());
    if (saved.model->automatic_warmup()) return;
    ReplicateOptions options;
    resume_from(options, saved.snapshot);
    run_briefly(*saved.model, options);
}

std::vector<std::string> snapshot_seeds() {
    std::vector<std::string> seeds;
    for (const std::string& text : sample_texts(".yaml")) {
        allowing_refusal([&] {
            const auto model = load(text);
            const auto run = model->make_run();
            run->reset(1, 1);
            for (const uint64_t instants : {3, 30}) {
                if (!run->advance(never, instants)) return;
                seeds.push_back(open_envelope(pack_snapshot(*model, Snapshot::take(*run))));
            }
        });
    }
    return seeds;
}

/// Leaves `in` at the items, which are the last of the state's tables.
void skip_to_items(Decoder& in) {
    for (size_t words = in.length(); words > 0; --words) in.text();
    for (size_t names = 2 * in.length(); names > 0; --names) in.count();
    for (size_t attributes = in.length(); attributes > 0; --attributes) in.count();
    for (size_t lists = in.length(); lists > 0; --lists) in.take(8 * in.length(8));
}

void nudge_byte(std::string& bytes, Dice& dice) {
    if (bytes.empty()) return;
    char& byte = bytes[dice() % bytes.size()];
    byte = static_cast<char>(dice() % 4 == 0 ? 0 : byte ^ 1 << dice() % 7);
}

std::string altered_count(uint64_t count, Dice& dice) {
    const std::array<uint64_t, 8> choices{0, 1, 2, count + 2, count - 2, count ^ 1, 2 * count, UINT64_MAX - 1};
    Encoder out;
    out.count(choices[dice() % choices.size()]);
    return out.bytes;
}

std::string altered_number(Dice& dice) {
    constexpr std::array<double, 7> choices{0, -1, 0.5, 1e-300, 1e300, INFINITY, NAN};
    Encoder out;
    out.fixed<8>(std::bit_cast<uint64_t>(choices[dice() % choices.size()]));
    return out.bytes;
}

/// Changes or drops the field at a random byte, and mends the lengths around it.
std::string alter_field(std::string_view fields, Dice& dice) {
    using enum FieldTag;
    const size_t chosen = dice() % (fields.size() + 1);
    const auto place = [&](const Decoder& in) { return fields.size() - in.left(); };
    for (Decoder in(fields); in.left() != 0;) {
        const size_t start = place(in);
        const auto tag = static_cast<FieldTag>(in.count() % 16);
        if (tag == group) in.count();
        Encoder out{std::string(fields.substr(0, place(in)))};
        if (tag == value) {
            in.take(8);
            out.bytes += altered_number(dice);
        } else if (tag == whole || tag == text || tag == item || tag == element) {
            out.bytes += altered_count(in.count(), dice);
        } else {
            std::string block(in.take(in.fixed<4>()));
            if (place(in) <= chosen) continue;
            tag == group ? void(block = alter_field(block, dice)) : nudge_byte(block, dice);
            out.fixed<4>(block.size());
            out.bytes += block;
        }
        if (place(in) <= chosen) continue;
        if (dice() % 40 == 0) out.bytes.resize(start);
        return out.bytes.append(fields.substr(place(in)));
    }
    return std::string(fields);
}

/// It leaves the model's text alone, which has a target of its own.
std::string alter_state(std::string_view contents, Dice& dice) {
    Decoder in(contents);
    in.text();
    for (int number = 0; number < 5; ++number) in.count();
    Encoder out{std::string(contents.substr(0, contents.size() - in.left()))};
    const std::string_view state = in.text();
    Decoder rest(state);
    skip_to_items(rest);
    const size_t items_start = state.size() - rest.left();
    for (size_t items = rest.length(); items > 0; --items) rest.text();
    std::string items(state.substr(items_start, state.size() - rest.left() - items_start));
    std::string fields(rest.take(rest.left()));
    dice() % 6 == 0 ? nudge_byte(items, dice) : void(fields = alter_field(fields, dice));
    out.text(std::string(state.substr(0, items_start)) + items + fields);
    return out.bytes.append(in.take(in.left()));
}

}  // namespace

Target snapshot_target() { return {"snapshot", feed_snapshot, snapshot_seeds, alter_state, false}; }

}  // namespace sluice::fuzz
