project('program', 'c')
executable('program', 'main.c', link_with: static_library('stats', 'stats.c'))
