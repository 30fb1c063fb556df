#include "view/times.h"

#include "base/calendar.h"

short_number format_duration(const sortie_mission *mission, double time) {
    return time_style_of(mission) == SORTIE_PLAIN_TIMES ? format_short(time) : format_hours(time, 1);
}

short_number format_time_of_day(const sortie_mission *mission, double time) {
    if (is_dated(sortie_mission_get(mission, SORTIE_NOW))) return format_hours(fmod(round(time), DAY), 2);
    return time_style_of(mission) == SORTIE_TIME_OF_DAY ? format_hours(time, 2) : format_duration(mission, time);
}

short_number format_reading(const sortie_mission *mission, double time) {
    double now = sortie_mission_get(mission, SORTIE_NOW);
    bool is_later_today = time > now && floor(round(time) / DAY) == floor(now / DAY);
    return is_dated(now) && is_dated(time) && !is_later_today ? format_date(time) : format_time_of_day(mission, time);
}

short_number format_energy(double watt_hours, double scale) {
    double unit = scale >= 1e4 ? 1000 : 1;
    int decimals = scale <= 0 || scale / unit >= 100 ? 0 : scale / unit >= 10 ? 1 : scale >= 1 ? 2 : 3;
    short_number shown;
    format_text(shown.text, sizeof shown.text, "%.*f %s", decimals, watt_hours > 0 ? watt_hours / unit : 0,
                unit > 1 ? "kWh" : "Wh");
    return shown;
}

double watt_hours_of(const sortie_mission *mission, double drain) {
    return drain * sortie_mission_get(mission, SORTIE_POWER) / HOUR;
}

short_number format_charge(const sortie_mission *mission, double charge) {
    double full = sortie_mission_rules(mission).battery;
    if (has_power(mission)) return format_energy(watt_hours_of(mission, charge), watt_hours_of(mission, full));
    if (time_style_of(mission) == SORTIE_PLAIN_TIMES || full <= 0) return format_short(charge);
    short_number shown;
    format_text(shown.text, sizeof shown.text, "%lld%%", llround(100 * charge / full));
    return shown;
}

sortie_window window_in_use(const sortie_mission *mission, int prize, double time) {
    static const double ROUNDING = 1e-6; /* of the time since the start */
    int count;
    const sortie_window *windows = sortie_mission_windows(mission, prize, &count);
    sortie_window used = count ? windows[0] : (sortie_window){0, INFINITY};
    time += ROUNDING * fmax(time - sortie_mission_get(mission, SORTIE_NOW), 1);
    for (int i = 1; i < count && windows[i].open <= time; i++)
        if (windows[i].close > used.close) used = windows[i];
    return used;
}

window_text format_window(const sortie_mission *mission, sortie_window window) {
    short_number open = format_reading(mission, fmax(window.open, 0)), close = format_reading(mission, window.close);
    window_text shown = {""};
    if (window.open <= 0 && isinf(window.close)) return shown;
    if (isinf(window.close)) format_text(shown.text, sizeof shown.text, "from %s", open.text);
    else if (window.open > 0) format_text(shown.text, sizeof shown.text, "%s to %s", open.text, close.text);
    else format_text(shown.text, sizeof shown.text, "by %s", close.text);
    return shown;
}
