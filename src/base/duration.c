#include "base/duration.h"

#include "base/str.h"

// Not strtod, which follows the locale and takes signs, exponents and "inf".
static bool take_number(const char **text, double *number) {
    const char *at = *text;
    double digits = 0, scale = 1;
    size_t count = 0;
    for (bool in_fraction = false; (*at >= '0' && *at <= '9') || (*at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        digits = 10 * digits + (*at - '0');
        scale *= in_fraction ? 10 : 1;
        count++;
    }
    *text = at;
    *number = digits / scale;
    return count > 0;
}

static bool read_clock(const char *text, double *ns) {
    static const double seconds_in[] = {86400, 3600, 60, 1};
    double parts[4];
    size_t count = 0;
    do {
        if (count == COUNT_OF(parts) || !take_number(&text, &parts[count++]))
            return false;
    } while (*text == ':' && *++text);
    *ns = 0;
    for (size_t i = 0; i < count; i++)
        *ns += 1e9 * parts[i] * seconds_in[COUNT_OF(parts) - count + i];
    // Two parts are minutes and seconds to some, and hours and minutes to .NET.
    return !*text && text[-1] != ':' && count >= 3;
}

static bool read_with_unit(const char *text, double *ns) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"µs", 1e3},   {"ms", 1e6}, {"s", 1e9},
                 {"", 1e9}, {"m", 6e10}, {"min", 6e10}, {"h", 36e11}};
    if (!take_number(&text, ns))
        return false;
    text += *text == ' ';
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (str_equal_ignoring_case(str_from(text), str_from(units[i].name))) {
            *ns *= units[i].ns;
            return true;
        }
    }
    return false;
}

bool duration_parse(const char *text, const char *what, int64_t *nanoseconds, Error *error) {
    if (!text)
        return true;
    double ns;
    if (!(strchr(text, ':') ? read_clock : read_with_unit)(text, &ns) || !(ns < 4e18))
        return FAIL(error, ERROR_USAGE, "%s takes a time such as 250ms, 1.5s, 2m or 00:01:30, not '%s'", what, text);
    *nanoseconds = (int64_t)(ns + 0.5);
    return true;
}
