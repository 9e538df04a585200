// The input is a byte that picks a place in a small model, and then the script that stands there.
#include <sluice/limits.h>

#include <array>
#include <set>

#include "base/files.h"
#include "fuzz/target.h"

namespace sluice::fuzz {
namespace {

constexpr std::string_view script_model = R"(sluice: 1
parameters: {n: 3, sizes: {a: 1, b: 2}}
variables: {x: 2, y: 0, xs: [1, 2, 3]}
run: {until: 4}
connect: [door -> line -> desk -> done]
elements:
  door: {type: source, interarrival: 1, on_create: 'item.kind = "a"; item.size = 2'}
  done: {type: sink}
)";

/// Each ends with the key whose value is the script. Hooks run it, a valve looks ahead in it, and a rate integrates it.
constexpr std::array<std::string_view, 4> script_places{
    "  line: {type: queue}\n  desk:\n    type: server\n    time: 1\n    on_enter:",
    "  line: {type: queue}\n  desk:\n    type: server\n    time:",
    "  desk: {type: server, time: 1}\n  line:\n    type: queue\n    release:",
    "  line: {type: queue}\n  desk: {type: delay, time: 1}\n"
    "  tank:\n    type: aggregate\n    state: {level: 1}\n    rates:\n      level:",
};

void feed_script(std::string_view input) {
    if (input.empty()) return;
    const std::string_view new_line = "\n        ";
    std::string text(script_model);
    text.append(script_places[static_cast<uint8_t>(input[0]) % script_places.size()]).append(" |").append(new_line);
    for (const char c : input.substr(1)) text += c == '\n' ? new_line : std::string_view(&c, 1);
    run_briefly(*load(text));
}

void collect_scripts(const Node& node, std::set<std::string>& scripts) {
    if (node.text().find_first_of("(=<[") != std::string_view::npos) scripts.emplace(node.text());
    for (const Node& item : node.items()) collect_scripts(item, scripts);
    for (const Entry& entry : node.entries()) collect_scripts(entry.value, scripts);
}

/// Those of the samples, and what the manual sets as code.
std::vector<std::string> script_seeds() {
    std::set<std::string> scripts;
    for (const std::string& text : sample_texts(".yaml")) {
        allowing_refusal([&] { collect_scripts(Document::parse(text)->root(), scripts); });
    }
    const std::string page = read_file(SLUICE_SOURCE_DIR "/docs/scripts.md", limits::model_bytes);
    for (size_t at = page.find(" `"); at != std::string::npos; at = page.find(" `", at + 1)) {
        scripts.insert(page.substr(at + 2, page.find('`', at + 2) - at - 2));
    }
    std::vector<std::string> seeds;
    for (const std::string& script : scripts) {
        for (size_t place = 0; place < script_places.size(); ++place)
            seeds.push_back(static_cast<char>(place) + script);
    }
    return seeds;
}

}  // namespace

Target script_target() { return {"script", feed_script, script_seeds, alter_words}; }

}  // namespace sluice::fuzz
