// Answers each line of standard input. `packages.dart` lists the generated
// packages.
import 'dart:convert';
import 'dart:io';

import 'packages.dart';

void main() {
  for (String? line; (line = stdin.readLineSync(encoding: utf8)) != null;) {
    final [index, question] = jsonDecode(line!) as List<dynamic>;
    stdout.add(
      utf8.encode('${jsonEncode(packages[index as int](question))}\n'),
    );
  }
}
