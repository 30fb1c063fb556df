/* locale_t and uselocale, which macOS declares apart. */
#pragma once

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif
