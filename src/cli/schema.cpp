#include <sluice/report.h>

#include "cli/command.h"
#include "report/output_file.h"

namespace sluice::cli {

Command schema_command() {
    return {"schema",
            "Print the JSON Schema of a model file, for editors",
            "sluice schema > sluice.schema.json",
            {{"--markdown", "", "Print the element reference instead"}},
            [](const Arguments& arguments) {
                print_out(arguments.has("--markdown") ? element_reference() : model_schema());
                return status_ok;
            }};
}

}  // namespace sluice::cli
