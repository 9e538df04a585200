#include <sluice/plugin.h>
#include <sluice/report.h>

#include "cli/command.h"
#include "report/output_file.h"

namespace sluice::cli {

Command schema_command() {
    return {"schema",
            "Print the JSON Schema of a model file, for editors",
            "sluice schema > sluice.schema.json",
            {{"--markdown", "", "Print the element reference instead"},
             {"--with", "NAME", "Include the types of this plug-in; may be repeated", true},
             {"--plugins", "FOLDER", "Look for plug-ins here; may be repeated", true}},
            [](const Arguments& arguments) {
                std::vector<ElementType> types = builtin_types();
                for (const std::string& name : arguments.all("--with")) {
                    for (const ElementType* type : load_plugin(name, arguments.all("--plugins")))
                        types.push_back(*type);
                }
                print_out(arguments.has("--markdown") ? element_reference(types) : model_schema(types));
                return status_ok;
            }};
}

}  // namespace sluice::cli
