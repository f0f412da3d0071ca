"""What monsters can do on a map maker's own map: chases, safe places, traps and spawn markers."""

from box3mob.survey.chases import Chase, chase_scenario
from box3mob.survey.map_survey import MapSurvey, MonsterSurvey, survey_map
from box3mob.survey.markers import Marker
from box3mob.survey.regions import Region

__all__ = ["Chase", "MapSurvey", "Marker", "MonsterSurvey", "Region", "chase_scenario", "survey_map"]
