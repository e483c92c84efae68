@rem `npm start` begins with `exec`, so that no shell stands between npm's signals and the server.
@rem Windows has no such command, and finds this file instead.
@%*
