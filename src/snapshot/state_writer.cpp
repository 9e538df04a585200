#include <sluice/element.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "snapshot/state.h"
#include "snapshot/wire.h"

namespace sluice {
namespace {

/// A number for each item, 0 at first. Neighbours in memory stay neighbours here, which a hash of each would undo.
class ItemNumbers {
public:
    uint32_t& operator[](const Item& item) {
        const uintptr_t cell = reinterpret_cast<uintptr_t>(&item) / sizeof(Item);
        std::vector<uint32_t>& page = pages_[cell / page_size];
        page.resize(page_size);
        return page[cell % page_size];
    }

private:
    static constexpr size_t page_size = 1024;
    boost::unordered_flat_map<uintptr_t, std::vector<uint32_t>> pages_;
};

class StateWriter final : public Archive {
public:
    explicit StateWriter(Run& run) : run_(run) {
        constexpr size_t usual_item_bytes = 48;
        items_.bytes.reserve(run.items().alive() * (usual_item_bytes + 8 * run.items().attribute_names().size()));
    }

    std::string write() {
        run_.save(*this);
        Encoder names;
        names.count(run_.elements().size());
        for (const Run::Identity& each : run_.elements()) {
            names.count(word(each.name));
            names.count(word(each.type->name));
        }
        names.count(run_.items().attribute_names().size());
        for (const std::string& name : run_.items().attribute_names()) names.count(word(name));

        Encoder all;
        all.count(words_.size());
        for (const std::string& each : words_) all.text(each);
        all.bytes.reserve(all.bytes.size() + names.bytes.size() + lists_.bytes.size() + items_.bytes.size() +
                          fields_.bytes.size() + 20);
        all.bytes += names.bytes;
        all.count(list_places_.size());
        all.bytes += lists_.bytes;
        all.count(item_count_);
        all.bytes += items_.bytes;
        all.bytes += fields_.bytes;
        return std::move(all.bytes);
    }

private:
    [[nodiscard]] bool loading() const override { return false; }

    void field(std::string_view name, int64_t& value) override { open(name, FieldTag::whole).whole(value); }
    void field(std::string_view name, double& value) override { put_value(open(name, FieldTag::value), value); }
    void field(std::string_view name, std::string& value) override { open(name, FieldTag::text).count(word(value)); }
    void field(std::string_view name, Item*& item) override {
        open(name, FieldTag::item).count(item != nullptr ? place_of(*item) + 1 : 0);
    }
    void field(std::string_view name, Element*& element) override {
        open(name, FieldTag::element).count(element != nullptr ? element->index() + 1 : 0);
    }
    void field(std::string_view name, std::vector<int64_t>& values) override {
        begin_block(open(name, FieldTag::wholes));
        for (const int64_t value : values) fields_.whole(value);
        leave();
    }
    void field(std::string_view name, std::vector<double>& values) override {
        begin_block(open(name, FieldTag::values));
        for (const double value : values) put_value(fields_, value);
        leave();
    }
    void field(std::string_view name, Timer& timer) override {
        begin_block(open(name, FieldTag::timer));
        put_timer(fields_, timer);
        leave();
    }
    void field(std::string_view name, ItemList& items) override {
        begin_block(open(name, FieldTag::items));
        int64_t last = 0;
        for (const Item& item : items) {
            const int64_t place = place_of(item);
            fields_.whole(place - std::exchange(last, place));
        }
        leave();
    }
    size_t count(std::string_view name, size_t size) override {
        open(name, FieldTag::whole).whole(static_cast<int64_t>(size));
        return size;
    }
    void enter(std::string_view name, size_t index) override {
        open(name, FieldTag::group).count(index);
        begin_block(fields_);
    }
    void leave() override {
        const size_t size = fields_.bytes.size() - blocks_.back();
        if (size > UINT32_MAX) throw RunError("the state is too large for a snapshot");
        for (size_t at = 0; at < 4; ++at) fields_.bytes[blocks_.back() - 4 + at] = static_cast<char>(size >> 8 * at);
        blocks_.pop_back();
    }
    void afterwards(std::function<void()> /*step*/) override {}

    Encoder& open(std::string_view name, FieldTag tag) {
        fields_.count(word(name) * 16 + static_cast<uint64_t>(tag));
        return fields_;
    }
    /// Leaves room for the length, which `leave` fills in.
    void begin_block(Encoder& out) {
        out.fixed<4>(0);
        blocks_.push_back(out.bytes.size());
    }

    uint64_t word(std::string_view text) {
        if (const auto found = word_places_.find(text); found != word_places_.end()) return found->second;
        const auto place = static_cast<uint32_t>(words_.size());
        word_places_.emplace(words_.emplace_back(text), place);
        return place;
    }

    double portable(double value) {
        if (kind_of(value) == ValueKind::text) return box(ValueKind::text, word(run_.values().text_of(value)));
        return kind_of(value) == ValueKind::list ? box(ValueKind::list, place_of_list(value)) : value;
    }
    void put_value(Encoder& out, double value) { out.fixed<8>(std::bit_cast<uint64_t>(portable(value))); }

    /// Lists inside it come first in the table, so that a reader meets no cycle.
    uint32_t place_of_list(double list) {
        if (const auto found = list_places_.find(index_of(list)); found != list_places_.end()) return found->second;
        std::vector<double> entries = run_.values().list_of(list);
        for (double& entry : entries) entry = portable(entry);
        lists_.count(entries.size());
        for (const double entry : entries) lists_.fixed<8>(std::bit_cast<uint64_t>(entry));
        return list_places_.emplace(index_of(list), static_cast<uint32_t>(list_places_.size())).first->second;
    }

    void put_timer(Encoder& out, const Timer& timer) const {
        const bool suspended = timer.state == Timer::State::suspended;
        out.count(suspended ? 2 : static_cast<uint64_t>(timer.pending()));
        if (timer.pending()) {
            out.count(static_cast<uint64_t>(run_.remaining(timer)));
            out.count(timer.order);
        }
    }

    uint32_t place_of(const Item& item) {
        uint32_t& number = item_numbers_[item];
        if (number == 0) {
            number = ++item_count_;
            put_item(item);
        }
        return number - 1;
    }

    void put_item(const Item& item) {
        if (std::exchange(last_owner_, item.owner) != item.owner) {
            const auto* element = dynamic_cast<const Element*>(item.owner);
            last_owner_place_ = element != nullptr ? element->index() + 1 : 0;
        }
        record_.bytes.clear();
        record_.count(item.id);
        record_.count(last_owner_place_);
        record_.whole(run_.now() - item.entered);
        record_.whole(item.entered - item.created);
        record_.whole(item.list < Item::unlisted ? item.ready - item.entered : 0);
        record_.count(item.route);
        record_.fixed<1>(item.list);
        record_.fixed<1>(item.inlet);
        record_.count(static_cast<uint64_t>(item.phase) * 2 + static_cast<uint64_t>(item.seen_blocked));
        put_timer(record_, item);
        const size_t slots = run_.items().attribute_names().size();
        for (uint32_t slot = 0; slot < slots; ++slot) put_value(record_, item.attribute(slot));
        items_.text(record_.bytes);
    }

    Run& run_;
    Encoder fields_;
    Encoder lists_;
    Encoder items_;
    Encoder record_;
    std::vector<size_t> blocks_;  // Where each open block's contents start.
    std::deque<std::string> words_;
    boost::unordered_flat_map<std::string_view, uint32_t, std::hash<std::string_view>> word_places_;
    boost::unordered_flat_map<uint32_t, uint32_t> list_places_;
    ItemNumbers item_numbers_;
    uint32_t item_count_ = 0;
    const Actor* last_owner_ = nullptr;
    uint32_t last_owner_place_ = 0;
};

}  // namespace

std::string write_state(Run& run) { return StateWriter(run).write(); }

}  // namespace sluice
