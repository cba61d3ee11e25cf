// Tells the server this device's time zone. The server ignores a name that it does not know.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (/^[\w/+-]+$/.test(zone ?? "")) {
  document.cookie = `xmas_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
}
