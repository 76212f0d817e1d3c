/* An opaque type in a static library: its allocation goes only if LTO and the plugin reach the link. */
struct stats *stats_new(void);
void stats_add(struct stats *stats, int value);
int stats_mean(const struct stats *stats);
void stats_free(struct stats *stats);
