#include <map>
#include <tuple>

#include "snapshot/state.h"
#include "snapshot/state_tables.h"

namespace sluice {
namespace {

/// Fields are found by name, so one that a release adds, drops or moves does no harm.
class StateReader final : public Archive {
public:
    StateReader(std::string_view bytes, Run& run) : run_(run), rest_(bytes), tables_(rest_, run) {}

    void read() {
        open_group(rest_);
        run_.save(*this);
        tables_.check_items();
        for (const std::function<void()>& step : steps_) step();
    }

private:
    struct Field {
        std::string_view name;
        FieldTag tag = FieldTag::group;
        uint64_t index = 0;
        Decoder contents;
    };
    using Key = std::tuple<std::string_view, FieldTag, uint64_t>;
    struct Group {
        size_t first;  // Its fields run from here to the end of `fields_`, while it is the innermost.
        size_t next;
        size_t bytes;
        std::map<Key, size_t> places;  // Made only for a large group that is read out of order.
    };

    [[nodiscard]] bool loading() const override { return true; }

    void field(std::string_view name, int64_t& value) override {
        if (auto in = find(name, FieldTag::whole)) value = in->whole();
    }
    void field(std::string_view name, double& value) override {
        if (auto in = find(name, FieldTag::value)) value = tables_.value(*in);
    }
    void field(std::string_view name, std::string& value) override {
        if (auto in = find(name, FieldTag::text)) value = tables_.word(in->count());
    }
    void field(std::string_view name, std::vector<int64_t>& values) override {
        if (auto in = find(name, FieldTag::wholes)) {
            for (values.clear(); in->left() != 0;) values.push_back(in->whole());
        }
    }
    void field(std::string_view name, std::vector<double>& values) override {
        if (auto in = find(name, FieldTag::values)) {
            for (values.clear(); in->left() != 0;) values.push_back(tables_.value(*in));
        }
    }
    void field(std::string_view name, Timer& timer) override {
        if (auto in = find(name, FieldTag::timer)) tables_.read_timer(*in, timer);
    }
    void field(std::string_view name, Item*& item) override {
        if (auto in = find(name, FieldTag::item)) {
            const uint64_t number = in->count();
            item = number == 0 ? nullptr : &tables_.item(number - 1);
        }
    }
    void field(std::string_view name, ItemList& items) override {
        if (auto in = find(name, FieldTag::items)) {
            items.clear();
            for (uint64_t place = 0; in->left() != 0;) items.push_back(tables_.listed_item(place += in->whole()));
        }
    }
    void field(std::string_view name, Element*& element) override {
        if (auto in = find(name, FieldTag::element)) element = tables_.element(in->count());
    }
    size_t count(std::string_view name, size_t size) override {
        auto in = find(name, FieldTag::whole);
        if (!in) return size;
        const auto saved = static_cast<uint64_t>(in->whole());
        require(saved <= groups_.back().bytes, "a list is longer than its entries");
        return saved;
    }
    [[nodiscard]] size_t most_entries() const override { return rest_.left(); }
    void enter(std::string_view name, size_t index) override {
        open_group(find(name, FieldTag::group, index).value_or(Decoder()));
    }
    void leave() override {
        fields_.resize(groups_.back().first);
        groups_.pop_back();
    }
    void afterwards(std::function<void()> step) override { steps_.push_back(std::move(step)); }

    void open_group(Decoder in) {
        groups_.push_back({fields_.size(), fields_.size(), in.left(), {}});
        while (in.left() != 0) {
            const uint64_t head = in.count();
            require(head % 16 < field_tags, "a field is of no known kind");
            const auto tag = static_cast<FieldTag>(head % 16);
            const uint64_t index = tag == FieldTag::group ? in.count() : 0;
            fields_.push_back({tables_.word(head / 16), tag, index, take_contents(in, tag)});
        }
    }

    static Decoder take_contents(Decoder& in, FieldTag tag) {
        using enum FieldTag;
        const Decoder start = in;
        if (tag == value) {
            in.take(8);
        } else if (tag == whole || tag == text || tag == item || tag == element) {
            in.count();
        } else {
            return Decoder(in.take(in.fixed<4>()));
        }
        return start;
    }

    /// It looks first where the last search ended, so a class and its base may use the same name.
    std::optional<Decoder> find(std::string_view name, FieldTag tag, uint64_t index = 0) {
        constexpr size_t longest_scan = 64;
        Group& group = groups_.back();
        const size_t size = fields_.size() - group.first;
        const auto found_at = [&](size_t place) {
            group.next = place + 1;
            return fields_[place].contents;
        };
        for (size_t step = 0, place = group.next; step < std::min(size, longest_scan); ++step, ++place) {
            place = place == fields_.size() ? group.first : place;
            const Field& each = fields_[place];
            if (each.tag == tag && each.index == index && each.name == name) return found_at(place);
        }
        if (size <= longest_scan) return std::nullopt;
        for (size_t place = group.places.empty() ? group.first : fields_.size(); place < fields_.size(); ++place) {
            group.places.emplace(Key(fields_[place].name, fields_[place].tag, fields_[place].index), place);
        }
        const auto found = group.places.find({name, tag, index});
        return found != group.places.end() ? std::optional(found_at(found->second)) : std::nullopt;
    }

    Run& run_;
    Decoder rest_;
    StateTables tables_;
    std::vector<Field> fields_;
    std::vector<Group> groups_;
    std::vector<std::function<void()>> steps_;
};

}  // namespace

void read_state(std::string_view bytes, Run& run) {
    run.values().forget_replication();
    StateReader(bytes, run).read();
}

}  // namespace sluice
