"""The cases of compatibility.py, and what they run on.

A case is a function of a world and two builds. Its name says what the first build does, so
`serves_both` runs the first build's server, and `leaves_a_store` has the second open that store.
Cases use only what users can see, so they hold whichever wire version two builds agree on.
"""
