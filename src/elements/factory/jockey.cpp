#include "elements/factory/jockey.h"

#include <fmt/format.h>

#include "kernel/blame.h"

#include <ranges>

namespace sluice {

/// Keeps one entry of the lengths up to date.
class Jockey::Lane final : public Watch {
public:
    Lane(Jockey& jockey, uint32_t index)
        : Watch(jockey.run()), jockey_(jockey), entry_(jockey.lengths_.emplace(0, index).first) {
        Holder& queue = *jockey.queues_[index];
        parts_.push_back(&queue);
        for (const Link& link : queue.outlet().links()) {
            if (link.to->type().traits.works) {
                parts_.push_back(link.to);
            }
        }
        for (Holder* part : parts_) {
            follow(part->changes());
        }
        follow(jockey.changes());
    }

private:
    void refresh() override {
        auto node = jockey_.lengths_.extract(entry_);
        node.value().first = 0;
        for (const Holder* part : parts_) {
            node.value().first += part->content();
        }
        entry_ = jockey_.lengths_.insert(std::move(node)).position;
        jockey_.look_soon();
        arm();
    }

    Jockey& jockey_;
    Lengths::iterator entry_;
    std::vector<Holder*> parts_;
};

ElementType Jockey::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Element::declare();
    type.name = "jockey";
    type.family = "factory";
    type.help = "Lets the last item of the longest line switch to the shortest. A line is a queue and its servers.";
    type.add_properties({
        {.name = "lines", .kind = any, .help = "The queues: an array, or a list.", .required = true},
        {.name = "margin",
         .kind = number,
         .help = "How much shorter the other line must be.",
         .fallback = "2",
         .min = 2,
         .max = 1e9},
        {"on_switch", hook, "Runs for each item as it is about to switch."},
    });
    type.add_results({{"switches", "Items that changed lines."}});
    return type;
}

void Jockey::configure(const Setup& setup) {
    Element::configure(setup);
    for (Element* element : setup["lines"].elements()) {
        if (!element->type().traits.buffers || std::ranges::count(queues_, element) != 0) {
            setup["lines"].error(fmt::format("'{}' cannot be one of the lines", element->name()),
                                 "list queues, each once");
        } else {
            queues_.push_back(static_cast<Holder*>(element));
        }
    }
    margin_ = static_cast<int32_t>(std::ceil(setup["margin"].number(2)));
    on_switch_ = setup["on_switch"].hook({.item = true});
}

void Jockey::check(const Setup& /*setup*/) {
    for (uint32_t index = 0; index < queues_.size(); ++index) {
        run().arena().make<Lane>(*this, index);
    }
}

void Jockey::look_soon() {
    if (!stopped() && !look_.pending() && lengths_.rbegin()->first - lengths_.begin()->first >= margin_) {
        run().schedule(look_, now(), 0);
    }
}

Holder* Jockey::shortest_below(int32_t length) const {
    for (auto entry = lengths_.begin(); entry->first + margin_ <= length; ++entry) {
        if (queues_[entry->second]->has_room()) {
            return queues_[entry->second];
        }
    }
    return nullptr;
}

/// The instant's moves have settled. One item switches, and the lanes that it changes bring the next look.
void Jockey::on_timer(Timer& /*timer*/) {
    for (const auto& entry : std::views::reverse(lengths_)) {
        Holder* to = shortest_below(entry.first);
        Holder& from = *queues_[entry.second];
        if (to == nullptr) {
            return;
        }
        if (Item* item = from.outlet().ready.last(); item != nullptr && !from.stopped()) {
            if (on_switch_) {
                run_script(*this, on_switch_, item);
            }
            ++switches_;
            from.hand_over(*item, *to);
            return;
        }
    }
}

void Jockey::clear_statistics() {
    Element::clear_statistics();
    switches_ = 0;
}

void Jockey::report(Results& results) { results.add("switches", static_cast<double>(switches_)); }

void Jockey::save(Archive& archive) {
    Element::save(archive);
    archive.counter("switches", switches_);
}

}  // namespace sluice
