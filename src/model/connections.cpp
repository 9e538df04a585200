#include "model/connections.h"

#include <fmt/format.h>
#include <sluice/holder.h>
#include <sluice/limits.h>
#include <sluice/signals.h>
#include <sluice/stepped.h>

#include <algorithm>

#include "base/text.h"

namespace sluice {
namespace {

/// The keys of a connection besides `from` and `to`.
const std::vector<PropertySpec>& keys_for(Carries carries) {
    if (carries == Carries::signals) {
        return SignalOutlet::connection_properties();
    }
    return carries == Carries::items ? Holder::connection_properties() : Stepped::connection_properties();
}

std::string_view cargo(Carries carries) {
    return carries == Carries::items ? "items" : (carries == Carries::signals ? "signals" : "records");
}

bool suits(const PortSpec& port, const Target& target, Direction direction) {
    return port.direction == direction && (target.port.empty() || target.port == port.name);
}

/// Counts the ports of its direction and kind that come before it.
uint16_t number_of(const PortSpec& port, std::span<const PortSpec> ports) {
    return static_cast<uint16_t>(std::count_if(ports.data(), &port, [&](const PortSpec& other) {
        return other.direction == port.direction && other.carries == port.carries;
    }));
}

/// Fetches what the entries name, all at once, which in a large model is much quicker than one by one.
void prefetch_ends(const ModelScope& scope, std::span<const Node> entries, std::vector<std::string_view>& names) {
    names.clear();
    for (const Node& entry : entries) {
        for (const Entry& end : entry.entries().first(std::min<size_t>(entry.entries().size(), 2))) {
            names.push_back(end.value.text());
        }
        for (std::string_view rest = entry.text(); !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find("->"));
            rest.remove_prefix(std::min(name.size() + 2, rest.size()));
            names.push_back(trim(name));
        }
    }
    scope.prefetch(names);
}

}  // namespace

void Connections::find(const ModelScope& scope) {
    const Node* connect = scope.body().find("connect");
    if (connect == nullptr) {
        return;
    }
    const std::span<const Node> entries = one_or_more(*connect);
    std::vector<std::string_view> names;
    for (size_t at = 0; at < entries.size(); ++at) {
        if (at % Load::look_ahead == 0 && at + Load::look_ahead < entries.size()) {
            prefetch_ends(scope, entries.subspan(at, Load::look_ahead), names);
        }
        const Node& entry = entries[at];
        if (entry.is_map()) {
            read_map(scope, entry);
        } else if (entry.text().find("->") != std::string_view::npos) {
            read_chain(scope, entry);
        } else {
            load_.diagnostics.error(entry.place(), "this is not a connection",
                                    "write a -> b -> c, or {from: a, to: b}");
            lose({});
        }
    }
}

void Connections::read_chain(const Scope& scope, const Node& line) {
    const std::string_view text = line.text();
    size_t begin = 0;
    for (size_t arrow = text.find("->"); arrow != std::string_view::npos;) {
        const size_t next = text.find("->", arrow + 2);
        expand(scope, {line, trim(text.substr(begin, arrow - begin))},
               {line, trim(text.substr(arrow + 2, next - arrow - 2))}, nullptr);
        begin = arrow + 2;
        arrow = next;
    }
}

void Connections::read_map(const Scope& scope, const Node& map) {
    const Node* from = map.find("from");
    const Node* to = map.find("to");
    if (from != nullptr && to != nullptr) {
        expand(scope, {*from, trim(from->text())}, {*to, trim(to->text())}, &map);
        return;
    }
    if (!map.entries().empty() && map.entries().front().key.text().find("->") != std::string_view::npos) {
        load_.diagnostics.error(map.place(), "an arrow cannot have properties", "write {from: a, to: b, when: ...}");
    } else {
        load_.keys.check(map, {"a connection", keys_for(Carries::items), Model::connection_properties()});
    }
    lose({});
}

/// Makes the connection once for each value of the free indices that it uses. Their ranges only come to light as the
/// references are followed, so the loops' bounds grow on the way.
void Connections::expand(const Scope& scope, const Side& from, const Side& to, const Node* map) {
    FreeIndices indices;
    auto& [i, j] = indices.value;
    const auto& [i_extent, j_extent] = indices.extent;
    for (i = 0; i == 0 || i < i_extent; ++i) {
        for (j = 0; j == 0 || j < j_extent; ++j) {
            bool from_spread = false;
            bool to_spread = false;
            const bool has_senders = follow(scope, from, Direction::output, indices, from_spread);
            bool good = follow(scope, to, Direction::input, indices, to_spread) && has_senders;
            if (good && from_spread && to_spread) {
                load_.diagnostics.error(from.source.place(), "both ends are arrays, so this could mean two things",
                                        "write a[i] -> b[i] to pair them, or a[*] -> b[*] to join each to all");
                good = false;
            }
            tries_ += std::max<size_t>(1, senders_.size() * receivers_.size());
            if (tries_ > limits::connections) {
                load_.give_up(from.source.place(),
                              fmt::format("the model has more than the limit of {} connections", limits::connections),
                              "join large arrays through one element between them");
            }
            const Scope* inner = &scope;
            if (map != nullptr && i_extent + j_extent != 0) {
                inner = load_.scratch.make<IndexScope>(scope, i_extent != 0 ? std::optional(i) : std::nullopt,
                                                       j_extent != 0 ? std::optional(j) : std::nullopt);
            }
            for (const Target& sender : senders_) {
                for (const Target& receiver : receivers_) {
                    good = good && join(sender, receiver, *inner, map);
                }
            }
            if (!good) {
                lose(senders_);
                lose(receivers_);
                return;
            }
        }
    }
}

bool Connections::follow(const Scope& scope, const Side& side, Direction direction, FreeIndices& indices,
                         bool& spread) {
    std::vector<Target>& found = direction == Direction::output ? senders_ : receivers_;
    found.clear();
    bool good = true;
    for (const Node& source : one_or_more(side.source)) {
        Reference reference(load_, scope, source, side.source.is_list() ? trim(source.text()) : side.text, &indices);
        good = reference.follow(direction, found) && good;
        spread = spread || reference.spread();
    }
    return good;
}

bool Connections::join(const Target& from, const Target& to, const Scope& scope, const Node* map) {
    const std::span<const PortSpec> outputs = from.element->ports();
    const std::span<const PortSpec> inputs = to.element->ports();
    for (const PortSpec& output : outputs) {
        if (!suits(output, from, Direction::output)) {
            continue;
        }
        const auto input = std::ranges::find_if(inputs, [&](const PortSpec& port) {
            return port.carries == output.carries && suits(port, to, Direction::input);
        });
        if (input == inputs.end()) {
            continue;
        }
        if (map != nullptr && std::exchange(checked_, map) != map) {
            const size_t losses = load_.keys.losses();
            mended_ =
                load_.keys.check(*map, {"a connection", keys_for(output.carries), Model::connection_properties()});
            load_.incomplete = load_.incomplete || load_.keys.losses() != losses;
        }
        found_.push_back({map != nullptr ? mended_ : nullptr, &scope, map != nullptr ? map->place() : to.place,
                          from.element->index(), to.element->index(), number_of(output, outputs),
                          number_of(*input, inputs), output.carries});
        return true;
    }
    const bool sends = has_port(from, Direction::output);
    if (has_port(to, Direction::input) && sends) {
        const auto output =
            std::ranges::find_if(outputs, [&](const auto& port) { return suits(port, from, Direction::output); });
        const auto input =
            std::ranges::find_if(inputs, [&](const auto& port) { return suits(port, to, Direction::input); });
        load_.diagnostics.error(to.place,
                                fmt::format("'{}' sends {}, but '{}' takes {}", from.element->name(),
                                            cargo(output->carries), to.element->name(), cargo(input->carries)),
                                "connect ports of the same kind, or pass the value in a script");
    }
    return false;
}

/// Says why, if it has none.
bool Connections::has_port(const Target& target, Direction direction) {
    std::vector<std::string_view> names;
    for (const PortSpec& port : target.element->ports()) {
        if (suits(port, target, direction)) {
            return true;
        }
        if (port.direction == direction) {
            names.push_back(port.name);
        }
    }
    const Element& element = *target.element;
    const std::string_view side = direction == Direction::input ? "input" : "output";
    if (names.empty()) {
        load_.diagnostics.error(target.place,
                                fmt::format("{} '{}' has no {}", element.type().name, element.name(), side),
                                "check the direction of the arrow");
    } else if (!load_.elements[element.index()].context.damaged) {
        load_.diagnostics.error(target.place,
                                fmt::format("'{}' has no {} port '{}'", element.name(), side, target.port),
                                suggest(target.port, names));
    }
    return false;
}

void Connections::lose(std::span<const Target> targets) {
    load_.incomplete = true;
    for (const Target& target : targets) {
        load_.elements[target.element->index()].context.damaged = true;
    }
}

std::vector<uint32_t> Connections::element_order() const {
    const std::span<const Run::Identity> all = load_.run.elements();
    std::vector<uint32_t> order;
    order.reserve(all.size());
    std::vector<bool> listed(all.size());
    const auto list = [&](size_t index) {
        if (!listed[index]) {
            listed[index] = true;
            order.push_back(static_cast<uint32_t>(index));
        }
    };
    for (const Found& found : found_) {
        list(found.from);
        list(found.to);
    }
    const auto mentioned = std::ssize(order);
    for (size_t index = 0; index < all.size(); ++index) {
        list(index);
    }
    std::ranges::sort(order.begin() + mentioned, order.end(), {}, [&](uint32_t index) { return all[index].name; });
    return order;
}

void Connections::make() {
    // Each is dropped once made, so that the kernel's own record of it can reuse the memory.
    for (; !found_.empty(); found_.pop_front()) {
        for (size_t stage = 0; stage < 2 && found_.size() > Load::look_ahead; ++stage) {
            const Found& coming = found_[Load::look_ahead >> stage];
            load_.prefetch(coming.from, stage);
            load_.prefetch(coming.to, stage);
        }
        const Found& found = found_.front();
        const Placed& sender = load_.elements[found.from];
        const Placed& receiver = load_.elements[found.to];
        const LoadContext context{&load_, found.scope, sender.context.self, sender.context.damaged};
        // The key follows the two ends, so that adding or moving other connections leaves its draws alone.
        const uint64_t key =
            stream_key(stream_key(sender.stream_key, found.from_port), receiver.stream_key + found.to_port);
        const Port from{context.self, found.carries, found.from_port};
        const Port to{receiver.context.self, found.carries, found.to_port};
        context.self->connect(from, to, Setup(context, found.map, &keys_for(found.carries), key, found.place));
        if (load_.options.on_connection) {
            load_.options.on_connection(from, to);
        }
    }
}

}  // namespace sluice
