// The entry point: checks the compiler, reads the options, and registers the rest.
#include "partitions.h"
#include "passes.h"
#include "write/write.h"

#include "plugin-version.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

namespace
{

const size_t longest_message = 1024;

// The target that GCC was configured for. Only a native compiler may have been given none.
std::string target_of(const plugin_gcc_version *version)
{
    const char option[] = "--target=";
    const char *found = strstr(version->configuration_arguments, option);
    const char *name = found ? found + strlen(option) : "native";
    return {name, strcspn(name, " '\"")};
}

// Before this check nothing of GCC's may be touched. Its symbols are weak here, so that another compiler can
// load the plugin far enough to be told. GCC's own check compares the whole configuration, in which conda
// changes the paths.
bool is_same_compiler(const plugin_gcc_version *version)
{
    if (!strcmp(version->basever, gcc_version.basever) && target_of(version) == target_of(&gcc_version))
        return true;
    fprintf(
        stderr,
        "unheap: error: this plugin was built for GCC %s (%s) and cannot run in GCC %s (%s); rebuild it with "
        "this compiler\n",
        gcc_version.basever, target_of(&gcc_version).c_str(), version->basever, target_of(version).c_str());
    return false;
}

bool read_options(const plugin_name_args *plugin)
{
    char message[longest_message];
    options = options_default();
    for (int i = 0; i < plugin->argc; i++)
        if (!options_set(&options, plugin->argv[i].key, plugin->argv[i].value, message, sizeof message)) {
            error_at(UNKNOWN_LOCATION, "unheap: %s", message);
            return false;
        }
    return true;
}

bool read_libraries(const plugin_name_args *plugin)
{
    if (options.omits_glib)
        libraries_omit_glib();
    for (int i = 0; i < plugin->argc; i++)
        if (const char *message =
                strcmp(plugin->argv[i].key, "library") ? nullptr : libraries_add(plugin->argv[i].value)) {
            error_at(UNKNOWN_LOCATION, "unheap: %s", message);
            return false;
        }
    return true;
}

} // namespace

EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version)
{
    if (!is_same_compiler(version) || !read_options(plugin) || !read_libraries(plugin))
        return 1;
    char message[longest_message];
    const struct profile *profile =
        options.profile ? profile_read(options.profile, message, sizeof message) : nullptr;
    if (options.profile && !profile) {
        error_at(UNKNOWN_LOCATION, "unheap: cannot use the profile %qs: %s", options.profile, message);
        return 1;
    }
    if (flag_ltrans)
        collect_garbage_sooner();
    static plugin_info about = {PACKAGE_VERSION,
                                "Takes heap allocations out of C programs. See unheap-gcc(1)."};
    register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &about);
    register_callback(plugin->base_name, PLUGIN_ATTRIBUTES, register_attributes, nullptr);
    register_frame_warnings(plugin->base_name);
    register_embedded(plugin->base_name);
    register_passes(plugin->base_name, profile);
    return 0;
}
