## The plugin.
