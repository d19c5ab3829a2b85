// The page beside the command line, opened from a file.
import "./pages";
import "./findings";
import "./startup";
import "./time";
import "./size";
import "./panel";
import "./builds";
import "./tuning";
import "./names";
import "./everywhere";
