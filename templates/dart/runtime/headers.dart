const _months = [
  'Jan',
  'Feb',
  'Mar',
  'Apr',
  'May',
  'Jun',
  'Jul',
  'Aug',
  'Sep',
  'Oct',
  'Nov',
  'Dec',
];

final _seconds = RegExp(r'^\s*(\d{1,12})\s*$');
final _date = RegExp(r'^\w{3}, (\d\d) (\w{3}) (\d{4}) (\d\d:\d\d:\d\d) GMT$');

/// The header called [name], which is in lower case.
String? headerOf(Map<String, String> headers, String name) => headers.entries
    .where((it) => it.key.toLowerCase() == name)
    .firstOrNull
    ?.value;

/// What a `Retry-After` asks for. It is a number of seconds, or a date.
Duration? retryDelay(String header) {
  if (_seconds.firstMatch(header)?[1] case final seconds?) {
    return Duration(seconds: int.parse(seconds));
  }
  // `HttpDate` is in `dart:io`, which the web lacks.
  final date = _date.firstMatch(header);
  if (date == null || !_months.contains(date[2])) return null;
  final month = '${_months.indexOf(date[2]!) + 1}'.padLeft(2, '0');
  final delay = DateTime.parse(
    '${date[3]}-$month-${date[1]}T${date[4]}Z',
  ).difference(DateTime.now());
  return Duration(seconds: delay.isNegative ? 0 : wholeSeconds(delay));
}

/// Rounded up, since a client that comes back early is refused again.
int wholeSeconds(Duration delay) =>
    (delay.inMicroseconds / Duration.microsecondsPerSecond).ceil();
