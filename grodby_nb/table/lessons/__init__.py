"""The lesson player, and the form in which a teacher makes a lesson."""
