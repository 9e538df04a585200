#include "snapshot/history.h"

#include <sluice/limits.h>

namespace sluice {

void History::on_record(Tick time, std::string_view name, double value) {
    if (next_ != nullptr) next_->on_record(time, name, value);
    if (rows_.bytes.size() > limits::snapshot_record_bytes) return;
    const auto [known, is_new] = names_.try_emplace(name, names_.size());
    rows_.count(known->second);
    if (is_new) rows_.text(name);
    rows_.whole(static_cast<int64_t>(time - std::exchange(last_time_, time)));
    const bool plain = kind_of(value) <= ValueKind::unset;
    rows_.fixed<8>(std::bit_cast<uint64_t>(plain ? value : box(ValueKind::text, 0)));
    if (!plain) rows_.text(run_.describe(value));
}

std::optional<std::string> History::take() {
    if (rows_.bytes.size() > limits::snapshot_record_bytes) return std::nullopt;
    return std::move(rows_.bytes);
}

void History::replay(std::string_view records, Run& run) {
    Values& values = run.values();
    std::vector<std::string_view> names;
    uint64_t time = 0;
    for (Decoder in(records); in.left() != 0;) {
        const size_t name = in.below(names.size() + 1);
        if (name == names.size()) names.push_back(values.text_of(values.text(in.text())));
        time += in.whole();
        const auto value = std::bit_cast<double>(in.fixed<8>());
        run.record(names[name], static_cast<Tick>(time),
                   kind_of(value) <= ValueKind::unset ? value : values.text(in.text()));
    }
}

}  // namespace sluice
