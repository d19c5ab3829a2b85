// Reads the JSON files of a deployment that are meant for the .NET host.
#pragma once

#include "codec/json_reader.h"
#include "import/deployments/deployment.h"

// Returns NULL, and counts the problem, if the file cannot be read. The caller releases the document.
json_t *deployment_read_host_file(Deployment *deployment, const Piece *piece);
void deployment_read_runtime_config(Deployment *deployment);
