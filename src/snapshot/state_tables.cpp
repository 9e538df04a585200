#include "snapshot/state_tables.h"

#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>
#include <unordered_map>

namespace sluice {
namespace {

[[noreturn]] void refuse_other_elements(const std::string& difference) {
    throw ModelError("the snapshot does not fit the model: " + difference,
                     "a fork may change values, but not which elements there are");
}

/// A span that was saved, which is at most `longest`.
Tick take_span(Decoder& in, Tick longest) {
    const int64_t span = in.whole();
    if (span < 0 || span > longest) refuse_snapshot("an item's time is out of range");
    return span;
}

}  // namespace

StateTables::StateTables(Decoder& in, Run& run) : run_(run) {
    words_.resize(in.length());
    for (std::string_view& each : words_) each = in.text();
    texts_.resize(words_.size());
    match_elements(in);
    match_attributes(in);
    read_lists(in);
    items_.resize(in.length(10));
    for (SavedItem& each : items_) each.bytes = in.text();
}

void StateTables::match_elements(Decoder& in) {
    std::unordered_map<std::string_view, Element*> unmatched;
    for (const Run::Identity& each : run_.elements()) unmatched.emplace(each.name, each.element);
    elements_.resize(in.length(2));
    for (Element*& element : elements_) {
        const std::string_view name = word(in.count());
        const std::string_view type = word(in.count());
        const auto found = unmatched.find(name);
        if (found == unmatched.end() || found->second->type().name != type) {
            refuse_other_elements(fmt::format("the model has no {} '{}'", type, name));
        }
        element = found->second;
        unmatched.erase(found);
    }
    for (size_t index = 0; !unmatched.empty(); ++index) {
        if (const std::string_view name = run_.elements()[index].name; unmatched.contains(name)) {
            refuse_other_elements(fmt::format("'{}' was not there when it was saved", name));
        }
    }
}

void StateTables::match_attributes(Decoder& in) {
    const std::vector<std::string>& names = run_.items().attribute_names();
    slots_.resize(in.length());
    for (uint32_t& slot : slots_) {
        const auto found = std::ranges::find(names, word(in.count()));
        slot = found == names.end() ? no_slot : static_cast<uint32_t>(found - names.begin());
    }
}

/// Each comes back constant. A script that changes one gets its own copy first.
void StateTables::read_lists(Decoder& in) {
    for (size_t left = in.length(); left > 0; --left) {
        std::vector<double> entries(in.length(8));
        List list{0, 1, entries.size()};
        for (double& each : entries) {
            const auto saved = std::bit_cast<double>(in.fixed<8>());
            each = own_value(saved);
            if (kind_of(saved) == ValueKind::list) {
                list.depth = std::max(list.depth, lists_[index_of(saved)].depth + 1);
                list.entries += lists_[index_of(saved)].entries;
            }
        }
        if (list.depth > limits::script_height || list.entries > limits::list_entries) {
            refuse_snapshot("a list is deeper or larger than a script can make it");
        }
        list.value = run_.values().list(std::move(entries));
        lists_.push_back(list);
    }
}

double StateTables::own_value(double saved) {
    switch (kind_of(saved)) {
        case ValueKind::text: {
            if (entry(texts_, index_of(saved)) == 0)
                texts_[index_of(saved)] = run_.values().text(word(index_of(saved)));
            return texts_[index_of(saved)];
        }
        case ValueKind::element: return entry(elements_, index_of(saved))->as_value();
        case ValueKind::list: return entry(lists_, index_of(saved)).value;
        case ValueKind::unset: return unset;
        default: return saved;
    }
}

Item& StateTables::item(uint64_t place) {
    if (entry(items_, place).item == nullptr) items_[place].item = &make_item(Decoder(items_[place].bytes));
    return *items_[place].item;
}

Item& StateTables::listed_item(uint64_t place) {
    Item& found = item(place);
    if (std::exchange(items_[place].listed, true)) refuse_snapshot("an item is in two places");
    return found;
}

Item& StateTables::make_item(Decoder in) {
    Item& item = run_.items().make(0);
    item.id = in.below(uint64_t{1} << 40);
    item.owner = element(in.count());
    item.entered = run_.now() - take_span(in, run_.now());
    item.created = item.entered - take_span(in, item.entered);
    item.ready = item.entered + take_span(in, run_.now() - item.entered);
    item.route = in.below(uint64_t{1} << 24);
    item.list = static_cast<uint8_t>(in.fixed<1>());
    item.inlet = static_cast<uint8_t>(in.fixed<1>());
    const uint64_t flags = in.below(2 * (static_cast<uint64_t>(Phase::observe) + 1));
    item.phase = static_cast<Phase>(flags / 2);
    item.seen_blocked = flags % 2 != 0;
    read_timer(in, item);
    for (const uint32_t slot : slots_) {
        const double attribute = value(in);
        if (slot != no_slot) item.attribute(slot) = attribute;
    }
    return item;
}

void StateTables::read_timer(Decoder& in, Timer& timer) {
    run_.cancel(timer);
    const uint64_t state = in.below(3);
    if (state == 0) return;
    if (timer.owner == nullptr) refuse_snapshot("a timer has no owner");
    const auto wait = static_cast<Tick>(in.below(too_late + 1));
    const uint64_t order = in.count();
    if (state == 1) {
        run_.schedule(timer, after(run_.now(), wait), order);
    } else {
        run_.schedule_suspended(timer, wait);
        timer.order = order;
    }
}

void StateTables::check_items() const {
    for (const SavedItem& each : items_) {
        if (each.item != nullptr && each.item->list != Item::unlisted && !each.listed) {
            refuse_snapshot("an item is not where it says");
        }
    }
}

}  // namespace sluice
