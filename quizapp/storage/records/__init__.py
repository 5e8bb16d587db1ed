"""The JSON records of quiz files, key files, hand-ins and drafts.

A released key, its default, its position and its meaning never change: an assignment's id is a digest of its
bytes. A value that an older release cannot read, or would misread, goes under a new key.

To add a field, append a `Field` with a default at which data behaves as it did before. It is written only
where its value differs from that default. Then decide what a release that ignores the key would do:

- If it would show the same paper and give the same points to the same student, keep `version=1`.
- Otherwise set `version` to one above the highest released version of that format. Only files that hold
  the key are stamped with that version, and older releases refuse those files alone. The key is found by
  a text search, so choose one that no other record uses.

Last, add a small file that holds the key to `tests/formats/fixtures/<next release>/`.
"""
