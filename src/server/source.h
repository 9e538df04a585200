// Loading the text that the front end holds, which may differ from any file.
#pragma once

#include <sluice/element.h>
#include <sluice/model.h>

#include "server/folder.h"
#include "server/json.h"

namespace sluice::server {

struct Loaded {
    struct Connection {
        uint32_t from;
        uint32_t to;
        std::string from_port;
        std::string to_port;
        Carries carries;
    };

    std::shared_ptr<const Model> model;
    std::shared_ptr<const std::vector<Connection>> connections;
};

/// `source` has `text` and `path`, and `example` if the data files are an example's. Throws ModelError.
Loaded load_source(const Json& source, const Folder& folder);

}  // namespace sluice::server
