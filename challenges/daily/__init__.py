"""The daily challenge: dealing ahead, closing a day, streaks and the calendar."""
